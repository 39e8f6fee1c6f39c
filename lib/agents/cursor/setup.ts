import { homedir } from "node:os";
import { join } from "../../support/paths.ts";
import type { Agent } from "../agent.ts";
import { CURSOR_EDIT_TOOLS, CURSOR_SHELL_TOOL } from "./dialect.ts";

const EDITS = CURSOR_EDIT_TOOLS.join("|");

export const cursor: Agent = {
  name: "cursor",
  title: "Cursor",
  events: {
    session: [{ event: "sessionStart" }],
    compaction: [{ event: "preCompact" }],
    prompt: [{ event: "beforeSubmitPrompt" }],
    command: ["postToolUse", "postToolUseFailure"].map((event) => ({
      event,
      matcher: CURSOR_SHELL_TOOL,
    })),
    read: [{ event: "postToolUse", matcher: "Read" }],
    edit: [{ event: "postToolUse", matcher: EDITS }],
    beforeCall: [{ event: "preToolUse", matcher: `${CURSOR_SHELL_TOOL}|${EDITS}` }],
  },
  // Cursor names no transcript in which to count the vault's calls.
  unusableHooks: ["knowledge-capture-nudge"],
  instructions: { files: () => ["AGENTS.md", "CLAUDE.md"], hasImports: false },
  configFolder: () => join(homedir(), ".cursor"),
  settingsFiles: { user: "hooks.json" },
  settingsAllowComments: false,
  hasUngroupedEntries: true,
  requiredSettings: { version: 1 },
  mcpFiles: () => [],
  entryFor: (command, timeout) => ({ command, timeout }),
};
