import { homedir } from "node:os";
import { join } from "node:path";
import type { Agent } from "../agent.ts";
import { EDIT_TOOLS, SHELL_TOOL } from "./dialect.ts";

export const gemini: Agent = {
  name: "gemini",
  title: "Gemini CLI",
  events: {
    session: [{ event: "SessionStart" }],
    prompt: [{ event: "BeforeAgent" }],
    command: [{ event: "AfterTool", matcher: SHELL_TOOL }],
    read: [{ event: "AfterTool", matcher: "read_file" }],
    edit: [{ event: "AfterTool", matcher: EDIT_TOOLS.join("|") }],
    beforeCall: [{ event: "BeforeTool", matcher: [SHELL_TOOL, ...EDIT_TOOLS].join("|") }],
  },
  samples: {
    prompt: (prompt) => ({ hook_event_name: "BeforeAgent", prompt }),
    command: (command, output) => ({
      hook_event_name: "AfterTool",
      tool_name: SHELL_TOOL,
      tool_input: { command },
      tool_response: { llmContent: `Output: ${output}\nProcess Group PGID: 1` },
    }),
  },
  configFolder: () => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini"),
  settingsFiles: { user: "settings.json" },
  settingsAllowComments: true,
  mcpFiles: (root) =>
    [gemini.configFolder(), join(root, ".gemini")].map((at) => join(at, "settings.json")),
  entryFor: (command, timeout) => ({ type: "command", command, timeout: timeout * 1000 }),
  approvalStep:
    "Gemini CLI runs hooks only in folders that you trust: it asks when it first starts in one.",
};
