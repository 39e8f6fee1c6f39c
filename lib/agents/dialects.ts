import type { JsonObject } from "../support/json.ts";
import { claudeDialect } from "./claude/dialect.ts";
import { codexDialect } from "./codex/dialect.ts";
import type { Dialect } from "./dialect.ts";
import type { HookEvent, Reply } from "./event.ts";
import { geminiDialect } from "./gemini/dialect.ts";

/** The others copy Claude Code's dialect, so it is what remains. */
export function dialectOf(payload: JsonObject): Dialect {
  return [geminiDialect, codexDialect].find(({ recognises }) => recognises(payload)) ??
    claudeDialect;
}

/** Undefined for an event that bears on no hook. Throws on a payload that no agent would send. */
export function decodeEvent(payload: JsonObject): HookEvent | undefined {
  const dialect = dialectOf(payload);
  const happening = dialect.decode(payload);
  return happening && { ...happening, ...dialect.origin(payload) };
}

export function encodeReply(payload: JsonObject, reply: Reply): string {
  if (!Object.values(reply).some(Boolean)) return "";
  return `${JSON.stringify(dialectOf(payload).encode(reply, payload))}\n`;
}
