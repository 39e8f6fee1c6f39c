import { join } from "node:path";
import { xdgFolder } from "../../support/user_folders.ts";
import type { Agent } from "../agent.ts";
import { OPENCODE_EDIT_TOOLS } from "./dialect.ts";
import { PLUGIN } from "./plugin.ts";

const EDITS = OPENCODE_EDIT_TOOLS.join("|");

export const opencode: Agent = {
  name: "opencode",
  title: "OpenCode",
  events: {
    session: [{ event: "session.start" }],
    prompt: [{ event: "chat.message" }],
    command: [{ event: "tool.execute.after", matcher: "bash" }],
    read: [{ event: "tool.execute.after", matcher: "read" }],
    edit: [{ event: "tool.execute.after", matcher: EDITS }],
    beforeCall: [{ event: "tool.execute.before", matcher: `bash|${EDITS}` }],
    subagent: [{ event: "chat.message" }],
  },
  // It has no transcript file in which to count the vault's calls.
  unusableHooks: ["knowledge-capture-nudge"],
  plugin: { file: "plugins/hardwon.js", text: PLUGIN },
  instructions: {
    files: (exists) => [exists("CLAUDE.md") && !exists("AGENTS.md") ? "CLAUDE.md" : "AGENTS.md"],
    hasImports: false,
  },
  configFolder: () => join(xdgFolder("XDG_CONFIG_HOME", ".config"), "opencode"),
  settingsFiles: { user: "hardwon.json" },
  settingsAllowComments: false,
  mcpFiles: () => [],
  entryFor: (command, timeout) => ({ type: "command", command, timeout }),
};
