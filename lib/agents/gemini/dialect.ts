import type { ShellRun } from "../../command/shell_run.ts";
import { asObject, asObjects, asString, type JsonObject } from "../../support/json.ts";
import {
  changeOf,
  type Dialect,
  editEvent,
  isStartedWith,
  required,
  startOf,
  usualOrigin,
  usualReply,
} from "../dialect.ts";
import type { EventBody } from "../event.ts";
import { textOf } from "../transcript.ts";

export const GEMINI_SHELL_TOOL = "run_shell_command";
export const GEMINI_EDIT_TOOLS = ["replace", "write_file"];

/** The result is a report for the model: "Output: …", then lines such as "Exit Code: 3". */
export function shellRun(input: JsonObject, result: string): ShellRun {
  // In a transcript, what a hook has said follows.
  const report = result.replace(/\s*<hook_context>[^<]*<\/hook_context>\s*$/, "").replace(
    /^<untrusted_context>\n|\n<\/untrusted_context>$/g,
    "",
  );
  const status = /(?:\n(?:Exit Code|Signal|Background PIDs|Process Group PGID): .*){1,4}$/.exec(
    report,
  );
  const output = report.slice(0, status?.index).replace(/^Output: /, "");
  const ended = input.is_background || !status ? "unknown" : "passed";
  const outcome = /^Exit Code: [1-9]/m.test(status?.[0] ?? "") ? "failed" : ended;
  return { command: required(input, "command"), output, outcome };
}

function callsIn(row: JsonObject): string[] {
  return asObjects(row.toolCalls).map(({ name }) =>
    asString(name).replace(/^mcp_([^_]+)_/, "mcp__$1__")
  );
}

function isHeadless(): boolean {
  return isStartedWith("gemini", "-p|--prompt");
}

function decode(payload: JsonObject): EventBody | undefined {
  if (payload.hook_event_name === "SessionStart") {
    return {
      kind: "session",
      isFreshContext: payload.source === "clear",
      start: startOf(payload),
      isTeammate: false,
      isHeadless,
    };
  }
  if (payload.hook_event_name === "BeforeAgent") {
    // Without a terminal, what we said at the session's start is put in front of the prompt.
    const text = required(payload, "prompt").replace(/^<hook_context>[^<]*<\/hook_context>\s*/, "");
    const files = (): string[] => [asString(payload.transcript_path)];
    return {
      kind: "prompt",
      text,
      isTyped: true,
      isAutomated: isHeadless,
      toolCalls: { files, marker: '"toolCalls"', callsIn },
    };
  }
  const tool = required(payload, "tool_name");
  const input = asObject(payload.tool_input);
  const isBefore = payload.hook_event_name === "BeforeTool";
  const response = asObject(payload.tool_response);
  // Gemini drops what a hook says about a call that went wrong. A command's exit code is not that.
  if (response.error) return undefined;
  if (tool === GEMINI_SHELL_TOOL) {
    return isBefore
      ? { kind: "beforeCall", command: required(input, "command"), changes: [] }
      : { kind: "command", run: shellRun(input, textOf(response.llmContent)), changedFiles: [] };
  }
  if (GEMINI_EDIT_TOOLS.includes(tool)) {
    return editEvent([changeOf(required(input, "file_path"), input)], isBefore);
  }
  return tool === "read_file" && !isBefore
    ? { kind: "read", paths: [required(input, "file_path")] }
    : undefined;
}

export const geminiDialect: Dialect = {
  client: "gemini",

  decode,
  origin: (payload) =>
    usualOrigin(
      payload,
      payload.timestamp,
      payload.tool_name === GEMINI_SHELL_TOOL && asObject(payload.tool_input).dir_path,
    ),
  encode: usualReply,
};
