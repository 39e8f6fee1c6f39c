/** OpenCode, as our plugin passes its events on. */

import { asObject, asString, type JsonObject } from "../../support/json.ts";
import {
  changeOf,
  type Dialect,
  editEvent,
  outcomeOf,
  promptOrTask,
  required,
  unknownEvent,
  userLine,
  usualOrigin,
} from "../dialect.ts";
import type { EventBody } from "../event.ts";
import { patchChanges } from "../patch.ts";

const PATCH_TOOLS = ["apply_patch", "patch"];
export const OPENCODE_EDIT_TOOLS = ["edit", "write", "multiedit", ...PATCH_TOOLS];

function decodeTool(payload: JsonObject): EventBody | undefined {
  const tool = required(payload, "tool_name");
  const input = asObject(payload.tool_input);
  const isBefore = payload.hook_event_name === "tool.execute.before";
  if (tool === "bash") {
    const command = required(input, "command");
    if (isBefore) return { kind: "beforeCall", command, changes: [] };
    return {
      kind: "command",
      run: { command, output: asString(payload.output), outcome: outcomeOf(payload.exit) },
    };
  }
  if (OPENCODE_EDIT_TOOLS.includes(tool)) {
    const changes = PATCH_TOOLS.includes(tool)
      ? patchChanges(required(input, "patchText"))
      : [changeOf(required(input, "filePath"), input)];
    return editEvent(changes, isBefore);
  }
  return tool === "read" && !isBefore
    ? { kind: "read", paths: [required(input, "filePath")] }
    : undefined;
}

function decode(payload: JsonObject): EventBody | undefined {
  switch (payload.hook_event_name) {
    case "session.start":
      return {
        kind: "session",
        isFreshContext: payload.is_compacted === true,
        start: payload.is_compacted === true ? "compacted" : "new",
        isTeammate: asString(payload.agent_id) !== "",
        isHeadless: () => payload.is_headless === true,
      };
    case "chat.message":
      return promptOrTask(payload);
    case "tool.execute.before":
    case "tool.execute.after":
      return decodeTool(payload);
    default:
      return unknownEvent(payload);
  }
}

export const opencodeDialect: Dialect = {
  client: "opencode",
  recognises: ({ client }) => client === "opencode",
  decode,
  origin: (payload) => usualOrigin(payload, payload.message_id),
  encode: (reply) => ({ context: reply.context, block: reply.block, notice: userLine(reply) }),
};
