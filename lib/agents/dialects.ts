import { asString, type JsonObject } from "../support/json.ts";
import { claudeDialect } from "./claude/dialect.ts";
import { codexDialect } from "./codex/dialect.ts";
import { copilotDialect } from "./copilot/dialect.ts";
import type { Dialect } from "./dialect.ts";
import type { HookEvent, Reply } from "./event.ts";
import { geminiDialect } from "./gemini/dialect.ts";
import { opencodeDialect } from "./opencode/dialect.ts";

/** The others copy Claude Code's dialect, so it is what remains. */
function dialectOf(payload: JsonObject): Dialect {
  return [opencodeDialect, geminiDialect, codexDialect, copilotDialect].find(({ recognises }) =>
    recognises(payload)
  ) ??
    claudeDialect;
}

/** The name of a client that runs Claude Code's hooks, with events that we cannot read. */
export function unservedClient(payload: JsonObject): string | undefined {
  if ("cursor_version" in payload || "workspace_roots" in payload) return "Cursor";
  const hasOwnNames = "hookEventName" in payload ||
    /^[a-z]+[A-Z]/.test(asString(payload.hook_event_name));
  return hasOwnNames ? "an unknown client" : undefined;
}

/** Undefined for an event that bears on no hook. Throws on a payload that no agent would send. */
export function decodeEvent(payload: JsonObject): HookEvent | undefined {
  const dialect = dialectOf(payload);
  const body = dialect.decode(payload);
  return body && { ...body, ...dialect.origin(payload), client: dialect.client };
}

export function encodeReply(payload: JsonObject, reply: Reply): string {
  if (!Object.values(reply).some(Boolean)) return "";
  return [dialectOf(payload).encode(reply, payload)].flat().map((line) =>
    `${JSON.stringify(line)}\n`
  ).join("");
}
