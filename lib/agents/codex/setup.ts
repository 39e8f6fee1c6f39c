import { homedir } from "node:os";
import process from "node:process";
import { readText } from "../../support/files.ts";
import { join } from "../../support/paths.ts";
import type { Agent } from "../agent.ts";
import { codexTranscripts } from "./transcript.ts";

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
  configFolder: () => process.env.CODEX_HOME || join(homedir(), ".codex"),
  settingsFiles: { user: "hooks.json" },
  settingsAllowComments: false,
  mcpFiles: (
    root,
  ) => [join(codex.configFolder(), "config.toml"), join(root, ".codex", "config.toml")],
  entryFor: (command, timeout) => ({ type: "command", command, timeout }),
  instructions: {
    files: (exists) => [exists("AGENTS.override.md") ? "AGENTS.override.md" : "AGENTS.md"],
    hasImports: false,
    sharedBytes: 32_768,
  },
  transcripts: codexTranscripts,
  obstacle: () =>
    readText(join(codex.configFolder(), "config.toml"))?.includes("trusted_hash") ? undefined : {
      problem: "Codex has no approved hook, so it runs none of ours yet",
      remedy: "Start codex and type /hooks.",
    },
  approvalStep: "Codex runs a hook only once you have approved it: start codex and type /hooks.",
};
