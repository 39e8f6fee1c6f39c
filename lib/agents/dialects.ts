import { basename } from "node:path";
import process from "node:process";
import { asSh, inSh } from "../command/shell_run.ts";
import { asString, type JsonObject } from "../support/json.ts";
import { claudeDialect } from "./claude/dialect.ts";
import { codexDialect } from "./codex/dialect.ts";
import { copilotDialect } from "./copilot/dialect.ts";
import { cursorDialect } from "./cursor/dialect.ts";
import type { Dialect } from "./dialect.ts";
import type { HookEvent, Reply } from "./event.ts";
import { geminiDialect } from "./gemini/dialect.ts";
import { opencodeDialect } from "./opencode/dialect.ts";

const GEMINI_EVENTS = ["BeforeAgent", "BeforeTool", "AfterTool"];

/**
 * Whose payload it is. Most clients copy Claude Code's, so they are told apart by what they add. A
 * text is the name of a client that we do not serve.
 */
export function dialectOf(payload: JsonObject): Dialect | string {
  const event = asString(payload.hook_event_name);
  if (payload.client === "opencode") return opencodeDialect;
  if ("cursor_version" in payload || "workspace_roots" in payload) return cursorDialect;
  if ("hookEventName" in payload || /^[a-z]+[A-Z]/.test(event)) return "an unknown client";
  if (GEMINI_EVENTS.includes(event)) return geminiDialect;
  if ("prompt_id" in payload) return claudeDialect;
  // Codex's SessionStart has no turn, and differs only in the transcript's name.
  if ("turn_id" in payload || basename(asString(payload.transcript_path)).startsWith("rollout-")) {
    return codexDialect;
  }
  if (!("timestamp" in payload) || "permission_mode" in payload) return claudeDialect;
  if (process.env.COPILOT_CLI || "parent_agent_id" in payload || "tool_result" in payload) {
    return copilotDialect;
  }
  if (!("transcript_path" in payload || "tool_use_id" in payload)) return copilotDialect;
  return event === "SessionStart" && payload.source !== "new" ? geminiDialect : "VS Code";
}

/** Undefined for an event that bears on no hook. Throws on a payload that no agent would send. */
export function decodeEvent(dialect: Dialect, payload: JsonObject): HookEvent | undefined {
  const body = dialect.decode(payload);
  if (body?.kind === "command") body.run = inSh(body.run);
  if (body?.kind === "beforeCall" && body.command) body.command = asSh(body.command, body.shell);
  return body && { ...body, ...dialect.origin(payload), client: dialect.client };
}

export function encodeReply(dialect: Dialect, payload: JsonObject, reply: Reply): string {
  if (!Object.values(reply).some(Boolean)) return "";
  const context = [reply.preface, reply.context].filter(Boolean).join("\n\n");
  return [dialect.encode({ ...reply, context }, payload)].flat().map((line) =>
    `${JSON.stringify(line)}\n`
  ).join(
    "",
  );
}
