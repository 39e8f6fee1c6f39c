import { asString, type JsonObject } from "../support/json.ts";
import type { ShellRun } from "../failure/run.ts";
import type { EventBodies, EventBody, Origin, Reply } from "./event.ts";

/** How one agent talks to a hook. Every hook loads these, so they hold nothing else. */
export interface Dialect {
  /** The agent's name. */
  client: string;
  recognises(payload: JsonObject): boolean;
  /** Undefined for an event that bears on no hook. Throws on one that it cannot read. */
  decode(payload: JsonObject): EventBody | undefined;
  origin(payload: JsonObject): Origin;
  encode(reply: Reply, payload: JsonObject): JsonObject;
}

/** A text field without which the event means nothing. */
export function required(object: JsonObject, field: string): string {
  if (typeof object[field] !== "string") throw new Error(`the input has no "${field}" text`);
  return asString(object[field]);
}

export function unknownEvent(payload: JsonObject): never {
  throw new Error(`unknown event "${asString(payload.hook_event_name).slice(0, 60)}"`);
}

export function outcomeOf(exitCode: unknown): ShellRun["outcome"] {
  if (typeof exitCode !== "number") return "unknown";
  return exitCode === 0 ? "passed" : "failed";
}

/** For an agent that delivers a subagent's task as that subagent's prompt. */
export function promptOrTask(payload: JsonObject): EventBody {
  const text = required(payload, "prompt");
  const id = asString(payload.agent_id);
  return id
    ? { kind: "subagent", candidateTasks: () => [{ id, text }] }
    : { kind: "prompt", text, isTyped: true };
}

/** The fields that most agents share. They differ in what tells one prompt from another. */
export function usualOrigin(payload: JsonObject, promptId: unknown): Origin {
  return {
    sessionId: required(payload, "session_id"),
    agentId: asString(payload.agent_id),
    cwd: asString(payload.cwd) || process.cwd(),
    deliveryId: asString(payload.tool_use_id) || asString(promptId),
  };
}

/** The reply that most agents take. */
export function usualReply({ context, block, notice }: Reply, payload: JsonObject): JsonObject {
  const addition = { hookEventName: payload.hook_event_name, additionalContext: context };
  return {
    ...block ? { decision: "block", reason: block } : {},
    ...context ? { hookSpecificOutput: addition } : {},
    ...notice ? { systemMessage: notice } : {},
  };
}

/** How a conversation starts, by the `source` of its SessionStart. */
export function startOf({ source }: JsonObject): EventBodies["session"]["start"] {
  if (source === "compact") return "compacted";
  return source === "resume" || source === "fork" ? "resumed" : "new";
}
