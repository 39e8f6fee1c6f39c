import { homedir } from "node:os";
import { join } from "node:path";
import type { Agent } from "../agent.ts";
import { notesFolder } from "./auto_memory.ts";
import { EDIT_TOOLS, SHELL_TOOLS } from "./dialect.ts";
import { claudeFolder } from "./folders.ts";

export const claude: Agent = {
  name: "claude",
  title: "Claude Code",
  events: {
    session: [{ event: "SessionStart" }],
    prompt: [{ event: "UserPromptSubmit" }],
    command: ["PostToolUse", "PostToolUseFailure"].map((event) => ({
      event,
      matcher: SHELL_TOOLS.join("|"),
    })),
    read: [{ event: "PostToolUse", matcher: "Read" }],
    edit: [{ event: "PostToolUse", matcher: EDIT_TOOLS.join("|") }],
    beforeCall: [{ event: "PreToolUse", matcher: [...SHELL_TOOLS, ...EDIT_TOOLS].join("|") }],
    subagent: [{ event: "SubagentStart" }],
    subagentStop: [{ event: "SubagentStop", matcher: ".+" }],
    teammateIdle: [{ event: "TeammateIdle" }],
  },
  samples: {
    prompt: (prompt) => ({ hook_event_name: "UserPromptSubmit", prompt }),
    command: (command, stdout) => ({
      hook_event_name: "PostToolUse",
      tool_name: "Bash",
      tool_input: { command },
      tool_response: { stdout },
    }),
    subagentStop: (transcript, task) => ({
      event: { hook_event_name: "SubagentStop", agent_id: "a1", agent_transcript_path: transcript },
      row: { type: "user", message: { content: task } },
    }),
    teammateIdle: { hook_event_name: "TeammateIdle", teammate_name: "worker" },
  },
  configFolder: claudeFolder,
  settingsFiles: {
    user: "settings.json",
    project: ".claude/settings.json",
    local: ".claude/settings.local.json",
  },
  settingsAllowComments: false,
  hasAllowRules: true,
  notesFolder,
  mcpFiles: (root) => [
    join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"),
    join(claude.configFolder(), "settings.json"),
    join(root, ".mcp.json"),
  ],
  // Never `args`: other clients read this file too, and would run `command` without them.
  entryFor: (command, timeout) => ({ type: "command", command, timeout }),
};
