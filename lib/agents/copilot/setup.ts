import type { Agent } from "../agent.ts";
import { claude } from "../claude/setup.ts";
import { SHELL_READERS } from "./shells.ts";
import { copilotFolder, copilotTranscripts } from "./transcript.ts";

export const copilot: Agent = {
  name: "copilot",
  title: "Copilot CLI",
  events: {
    session: [{ event: "SessionStart" }],
    compaction: [{ event: "PreCompact" }],
    prompt: [{ event: "UserPromptSubmit" }],
    command: [{ event: "PostToolUse", matcher: ["Bash", ...SHELL_READERS].join("|") }],
    read: [{ event: "PostToolUse", matcher: "Read" }],
    edit: [{ event: "PostToolUse", matcher: "Edit|Write" }],
    beforeCall: [{ event: "PreToolUse", matcher: "Bash|Edit|Write" }],
    subagent: [{ event: "UserPromptSubmit" }],
    subagentStop: [{ event: "SubagentStop" }],
  },
  // A prompt comes without the transcript in which to count the vault's calls.
  unusableHooks: ["knowledge-capture-nudge"],
  readsProjectOf: claude,
  instructions: {
    files: () => [".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md"],
    hasImports: true,
  },
  transcripts: copilotTranscripts,
  configFolder: copilotFolder,
  settingsFiles: { user: "hooks/hardwon.json" },
  settingsAllowComments: false,
  mcpFiles: () => [],
  entryFor: (command, timeout) => ({ type: "command", command, timeout }),
};
