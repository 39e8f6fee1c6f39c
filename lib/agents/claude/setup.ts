import { homedir } from "node:os";
import process from "node:process";
import { join } from "../../support/paths.ts";
import type { Agent } from "../agent.ts";
import { isSharableNote, privateNotes } from "./auto_memory.ts";
import { claudeFolder } from "./folders.ts";
import { CLAUDE_EDIT_TOOLS, CLAUDE_SHELL_TOOLS, claudeTranscripts } from "./transcript.ts";

export const claude: Agent = {
  name: "claude",
  title: "Claude Code",
  events: {
    session: [{ event: "SessionStart" }],
    prompt: [{ event: "UserPromptSubmit" }],
    command: ["PostToolUse", "PostToolUseFailure"].map((event) => ({
      event,
      matcher: CLAUDE_SHELL_TOOLS.join("|"),
    })),
    read: [{ event: "PostToolUse", matcher: "Read" }],
    edit: [{ event: "PostToolUse", matcher: CLAUDE_EDIT_TOOLS.join("|") }],
    // Any tool, since a subagent's first call is when its task becomes known.
    beforeCall: [{ event: "PreToolUse" }],
    subagent: [{ event: "SubagentStart" }],
    subagentStop: [{ event: "SubagentStop", matcher: ".+" }],
    teammateIdle: [{ event: "TeammateIdle" }],
  },
  sessionVariable: "CLAUDE_CODE_SESSION_ID",
  configFolder: claudeFolder,
  settingsFiles: {
    user: "settings.json",
    project: ".claude/settings.json",
    local: ".claude/settings.local.json",
  },
  settingsAllowComments: false,
  hasAllowRules: true,
  hasOwnSkills: true,
  instructions: {
    files(exists): string[] {
      const own = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
      const above = Array.from({ length: 12 }, (_, at) => `${"../".repeat(at + 1)}CLAUDE.md`);
      return [...own, ...above].some(exists) ? own : ["AGENTS.md"];
    },
    hasImports: true,
  },
  privateNotes,
  isSharableNote,
  transcripts: claudeTranscripts,
  mcpFiles: (root) => [
    join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"),
    join(claude.configFolder(), "settings.json"),
    join(root, ".mcp.json"),
  ],
  // Never `args`: other clients read this file too, and would run `command` without them.
  entryFor: (command, timeout) => ({ type: "command", command, timeout }),
};
