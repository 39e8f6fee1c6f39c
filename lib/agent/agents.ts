import process from "node:process";
import { asString, type JsonObject } from "../support/json.ts";
import { type Agent, required } from "./agent.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import type { HookEvent, Reply } from "./event.ts";
import { gemini } from "./gemini.ts";

export const AGENTS: Agent[] = [claude, codex, gemini];

/** Undefined for an event that bears on no hook. Throws on a payload that no agent would send. */
export function decodeEvent(payload: JsonObject): HookEvent | undefined {
  // The others copy Claude Code's dialect, so it is the last to be asked.
  const agent = AGENTS.findLast((candidate) => candidate.recognises(payload)) ?? claude;
  const happening = agent.decode(payload);
  return happening && {
    ...happening,
    sessionId: required(payload, "session_id"),
    agentId: asString(payload.agent_id),
    cwd: asString(payload.cwd) || process.cwd(),
    deliveryId: asString(payload.tool_use_id) || asString(payload[agent.promptIdField]),
  };
}

/** All three agents take this form. */
export function encodeReply(payload: JsonObject, { context, block, notice }: Reply): string {
  if (!context && !block && !notice) return "";
  const reply = {
    ...(block ? { decision: "block", reason: block } : {}),
    ...(context
      ? {
        hookSpecificOutput: { hookEventName: payload.hook_event_name, additionalContext: context },
      }
      : {}),
    ...(notice ? { systemMessage: notice } : {}),
  };
  return `${JSON.stringify(reply)}\n`;
}
