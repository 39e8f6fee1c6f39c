import { homedir } from "node:os";
import { join } from "node:path";
import type { Agent } from "../agent.ts";

export const codex: Agent = {
  name: "codex",
  title: "Codex CLI",
  events: {
    session: [{ event: "SessionStart" }],
    prompt: [{ event: "UserPromptSubmit" }],
    command: [{ event: "PostToolUse", matcher: "Bash" }],
    edit: [{ event: "PostToolUse", matcher: "apply_patch" }],
    beforeCall: [{ event: "PreToolUse", matcher: "Bash|apply_patch" }],
    subagent: [{ event: "UserPromptSubmit" }, { event: "SubagentStart" }],
    subagentStop: [{ event: "SubagentStop" }],
  },
  samples: {
    prompt: (prompt) => ({ hook_event_name: "UserPromptSubmit", turn_id: "", prompt }),
    command: (command, output) => ({
      hook_event_name: "PostToolUse",
      turn_id: "",
      tool_name: "Bash",
      tool_input: { command },
      tool_response: output,
    }),
    subagentStop: (transcript, task) => ({
      event: {
        hook_event_name: "SubagentStop",
        turn_id: "",
        agent_id: "a1",
        agent_transcript_path: transcript,
      },
      row: { payload: { type: "item_completed", item: { type: "UserMessage", content: task } } },
    }),
  },
  configFolder: () => process.env.CODEX_HOME || join(homedir(), ".codex"),
  settingsFiles: { user: "hooks.json" },
  settingsAllowComments: false,
  mcpFiles: (
    root,
  ) => [join(codex.configFolder(), "config.toml"), join(root, ".codex", "config.toml")],
  entryFor: (command, timeout) => ({ type: "command", command, timeout }),
  approvalStep: "Codex runs a hook only once you have approved it: start codex and type /hooks.",
};
