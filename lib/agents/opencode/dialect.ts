/** OpenCode, as our plugin passes its events on. */

import { asObject, asString, type JsonObject } from "../../support/json.ts";
import { join } from "../../support/paths.ts";
import { xdgFolder } from "../../support/user_folders.ts";
import {
  changeOf,
  type Dialect,
  editEvent,
  isStartedWith,
  outcomeOf,
  promptOrTask,
  required,
  unknownEvent,
  userLine,
  usualOrigin,
} from "../dialect.ts";
import type { EventBody } from "../event.ts";
import { patchChanges } from "../patch.ts";
import { readSideFile } from "../side_file.ts";

const PATCH_TOOLS = ["apply_patch", "patch"];
export const OPENCODE_EDIT_TOOLS = ["edit", "write", "multiedit", ...PATCH_TOOLS];

/** Version 1's name, and version 2's. */
export const OPENCODE_SHELL_TOOLS = ["bash", "shell"];

export function opencodeData(): string {
  return join(xdgFolder("XDG_DATA_HOME", ".local/share"), "opencode");
}

function wholeOutput(payload: JsonObject): string {
  const output = asString(payload.output);
  const path = asString(payload.output_path) ||
    /full output saved to (.+)\]$/.exec(output.slice(-1000))?.[1];
  return (path ? readSideFile(path, opencodeData()) : undefined) ?? output;
}

function decodeTool(payload: JsonObject): EventBody | undefined {
  const tool = required(payload, "tool_name");
  const input = asObject(payload.tool_input);
  const isBefore = payload.hook_event_name === "tool.execute.before";
  const path = (): string => asString(input.path) || required(input, "filePath");
  if (OPENCODE_SHELL_TOOLS.includes(tool)) {
    const command = required(input, "command");
    if (isBefore) return { kind: "beforeCall", command, changes: [] };
    return {
      kind: "command",
      run: { command, output: wholeOutput(payload), outcome: outcomeOf(payload.exit) },
      changedFiles: [],
    };
  }
  if (OPENCODE_EDIT_TOOLS.includes(tool)) {
    return editEvent(
      PATCH_TOOLS.includes(tool)
        ? patchChanges(required(input, "patchText"))
        : [changeOf(path(), input)],
      isBefore,
    );
  }
  return tool === "read" && !isBefore ? { kind: "read", paths: [path()] } : undefined;
}

function isHeadless(): boolean {
  return isStartedWith("opencode", "run");
}

function decode(payload: JsonObject): EventBody | undefined {
  switch (payload.hook_event_name) {
    case "session.start":
      return {
        kind: "session",
        isFreshContext: payload.is_compacted === true,
        start: payload.is_compacted === true ? "compacted" : "new",
        isTeammate: asString(payload.agent_id) !== "",
        isHeadless,
      };
    case "chat.message":
      return promptOrTask(payload, isHeadless);
    case "tool.execute.before":
    case "tool.execute.after":
      return decodeTool(payload);
    default:
      return unknownEvent(payload);
  }
}

export const opencodeDialect: Dialect = {
  client: "opencode",

  decode,
  origin: (payload) =>
    usualOrigin(payload, payload.message_id, asObject(payload.tool_input).workdir),
  encode: (reply) => ({ context: reply.context, block: reply.block, notice: userLine(reply) }),
};
