/** Cursor, which sends its own payloads also to the hooks in Claude Code's settings. */

import type { ShellRun } from "../../command/shell_run.ts";
import { keepsMemory, projectOf } from "../../project/project.ts";
import { asObject, asString, asStrings, type JsonObject, parseJson } from "../../support/json.ts";
import { isInside, realPath, resolve } from "../../support/paths.ts";
import { changeOf, type Dialect, editEvent, outcomeOf, required } from "../dialect.ts";
import type { EventBody, Origin } from "../event.ts";

export const CURSOR_SHELL_TOOL = "Shell";
export const CURSOR_EDIT_TOOLS = ["Write", "Delete"];

function shellRun(payload: JsonObject, command: string): ShellRun {
  const durationMs = typeof payload.duration === "number" ? payload.duration : undefined;
  if (payload.hook_event_name === "postToolUseFailure") {
    // Cursor also reports a denied or interrupted call as a failure, though it did not run.
    const hasRun = payload.failure_type === "error" && !payload.is_interrupt;
    return {
      command,
      durationMs,
      output: asString(payload.error_message),
      outcome: hasRun ? "failed" : "unknown",
    };
  }
  const { output, exitCode } = asObject(parseJson(asString(payload.tool_output)));
  return { command, durationMs, output: asString(output), outcome: outcomeOf(exitCode) };
}

function decodeTool(payload: JsonObject): EventBody | undefined {
  const tool = required(payload, "tool_name");
  const input = asObject(payload.tool_input);
  const isBefore = payload.hook_event_name === "preToolUse";
  if (tool === CURSOR_SHELL_TOOL) {
    const command = required(input, "command");
    return isBefore
      ? { kind: "beforeCall", command, changes: [] }
      : { kind: "command", run: shellRun(payload, command), changedFiles: [] };
  }
  if (payload.hook_event_name === "postToolUseFailure") return undefined;
  if (CURSOR_EDIT_TOOLS.includes(tool)) {
    return editEvent([changeOf(required(input, "file_path"), input)], isBefore);
  }
  return tool === "Read" && !isBefore
    ? { kind: "read", paths: [required(input, "file_path")] }
    : undefined;
}

function decode(payload: JsonObject): EventBody | undefined {
  switch (payload.hook_event_name) {
    case "sessionStart":
      return {
        kind: "session",
        isFreshContext: false,
        start: "new",
        isTeammate: false,
        isHeadless: () => payload.is_background_agent === true,
      };
    case "preCompact":
      return { kind: "compaction" };
    case "beforeSubmitPrompt":
      // The SDK drops the reply unless Cursor's server asked for it, and the payloads are alike.
      return {
        kind: "prompt",
        text: required(payload, "prompt"),
        isTyped: true,
        isAutomated: () => payload.is_background_agent === true,
        mayDropReply: true,
      };
    case "preToolUse":
    case "postToolUse":
    case "postToolUseFailure":
      return decodeTool(payload);
    // Claude Code's settings bring further events, which bear on no hook here.
    default:
      return undefined;
  }
}

/** Of a workspace's folders, the one that a call works in, or else the first that has a memory. */
function workspaceOf({ cwd, tool_name, tool_input, workspace_roots }: JsonObject): string {
  // A root is a URI's path, with a slash before any drive.
  const roots = asStrings(workspace_roots).map((root) => resolve(root.replace(/^\/(?=\w:)/, "")));
  const [first = resolve(""), ...others] = roots;
  if (others.length === 0) return first;
  if (!tool_name) return roots.find((root) => keepsMemory(projectOf(realPath(root)).root)) ?? first;
  const place = resolve(first, asString(cwd) || asString(asObject(tool_input).file_path));
  return roots.find((root) => isInside(root, place)) ?? first;
}

function origin(payload: JsonObject): Origin {
  const workspace = workspaceOf(payload);
  return {
    sessionId: asString(payload.conversation_id) || required(payload, "session_id"),
    agentId: "",
    workspace,
    cwd: resolve(workspace, asString(payload.cwd)),
    deliveryId: asString(payload.tool_use_id) || asString(payload.generation_id) ||
      asString(payload.conversation_id),
  };
}

export const cursorDialect: Dialect = {
  client: "cursor",
  decode,
  origin,
  encode: (reply) =>
    reply.block
      ? { permission: "deny", user_message: reply.block, agent_message: reply.block }
      : { additional_context: reply.context || undefined },
};
