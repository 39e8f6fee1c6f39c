import { decodeEvent, dialectOf } from "../../lib/agents/dialects.ts";
import { failed, fileUse, passed, prompt, sessionStart } from "../support/events.ts";
import { table } from "../support/table.ts";

const summary = (payload) => {
  const event = decodeEvent(dialectOf(payload), { session_id: "s", ...payload });
  return event &&
    [event.kind, event.run?.outcome ?? event.paths ?? event.text ?? event.isFreshContext];
};
const afterTool = (tool_name, tool_input, llmContent) => ({
  hook_event_name: "AfterTool",
  tool_name,
  tool_input,
  tool_response: { llmContent },
});

const copilotTool = (tool_name, tool_input, text_result_for_llm) => ({
  hook_event_name: "PostToolUse",
  timestamp: "t",
  tool_name,
  tool_input,
  tool_result: { text_result_for_llm },
});
const opencodeTool = (tool_name, tool_input, exit) => ({
  client: "opencode",
  hook_event_name: "tool.execute.after",
  tool_name,
  tool_input,
  exit,
});

table("each client's payload decodes to the same events", [
  ["Claude Code, compaction", sessionStart("compact"), ["session", true]],
  ["Claude Code, a failure", failed("a"), ["command", "failed"]],
  ["Claude Code, an interrupt", failed("a", "", { is_interrupt: true }), ["command", "unknown"]],
  ["Claude Code, the background", passed("a", "", { tool_response: { backgroundTaskId: "1" } }), [
    "command",
    "unknown",
  ]],
  ["Claude Code, an edit", fileUse("/a", "Edit"), ["edit", ["/a"]]],
  ["Claude Code, another tool", fileUse("/a", "Glob"), undefined],
  [
    "Codex, a patch",
    passed("*** Update File: a\n*** Move to: b", "", { tool_name: "apply_patch", turn_id: "1" }),
    ["edit", ["a", "b"]],
  ],
  ["Codex, no transcript", passed("a", "", { turn_id: "1" }), ["command", "unknown"]],
  ["Codex, a task", {
    hook_event_name: "UserPromptSubmit",
    prompt: "a",
    turn_id: "1",
    agent_id: "1",
  }, ["subagent", undefined]],
  ["Gemini, a prompt", {
    hook_event_name: "BeforeAgent",
    prompt: "<hook_context>a</hook_context> b",
  }, ["prompt", "b"]],
  [
    "Gemini, a failure",
    afterTool("run_shell_command", { command: "a" }, "Output: x\nExit Code: 3"),
    ["command", "failed"],
  ],
  ["Gemini, a read that failed", {
    ...afterTool("read_file", { file_path: "a" }),
    tool_response: { error: { message: "no" } },
  }, undefined],
  ["Gemini, a read", afterTool("read_file", { file_path: "a" }), ["read", ["a"]]],
  ["Copilot, a resume", { ...sessionStart("resume"), timestamp: "t" }, ["session", true]],
  [
    "Copilot, a failure",
    copilotTool("Bash", { command: "a" }, "x\n<shellId: 1 completed with exit code 3>"),
    ["command", "failed"],
  ],
  [
    "Copilot, a command that goes on",
    copilotTool("Bash", { command: "a" }, "<shellId: 1 is still running>"),
    ["command", "unknown"],
  ],
  ["Copilot, a read", copilotTool("Read", { path: "a" }), ["read", ["a"]]],
  ["Copilot, a patch", copilotTool("Edit", "*** Add File: a\n+x"), ["edit", ["a"]]],
  ["OpenCode, a failure", opencodeTool("bash", { command: "a" }, 3), ["command", "failed"]],
  ["OpenCode, a timeout", opencodeTool("bash", { command: "a" }, null), ["command", "unknown"]],
  ["OpenCode, a patch", opencodeTool("apply_patch", { patchText: "*** Add File: a" }), ["edit", [
    "a",
  ]]],
], (_, payload) => summary(payload));

const stamped = { timestamp: "t", transcript_path: "/t.json" };

table("a payload tells which client sent it", [
  [sessionStart(), "claude"],
  [{ ...prompt("a"), timestamp: "t" }, "claude"],
  [{ ...sessionStart(), transcript_path: "/rollout-1.jsonl" }, "codex"],
  [{ ...stamped, ...sessionStart() }, "gemini"],
  [{ timestamp: "t", ...sessionStart("new") }, "copilot"],
  [{ ...stamped, ...sessionStart("new") }, "VS Code"],
  [{ ...stamped, hook_event_name: "UserPromptSubmit" }, "VS Code"],
  [{
    timestamp: "t",
    hook_event_name: "PreToolUse",
    tool_name: "run_in_terminal",
    tool_use_id: "1",
  }, "VS Code"],
], (payload) => dialectOf(payload).client ?? dialectOf(payload));
