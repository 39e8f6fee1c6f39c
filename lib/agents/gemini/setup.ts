import { homedir } from "node:os";
import process from "node:process";
import { readText } from "../../support/files.ts";
import { asObject } from "../../support/json.ts";
import { parseObject } from "../../support/jsonc.ts";
import { join } from "../../support/paths.ts";
import type { Agent, Obstacle } from "../agent.ts";
import { GEMINI_EDIT_TOOLS, GEMINI_SHELL_TOOL } from "./dialect.ts";
import { geminiTranscripts } from "./transcript.ts";

export const gemini: Agent = {
  name: "gemini",
  title: "Gemini CLI",
  events: {
    session: [{ event: "SessionStart" }],
    prompt: [{ event: "BeforeAgent" }],
    command: [{ event: "AfterTool", matcher: GEMINI_SHELL_TOOL }],
    read: [{ event: "AfterTool", matcher: "read_file" }],
    edit: [{ event: "AfterTool", matcher: GEMINI_EDIT_TOOLS.join("|") }],
    beforeCall: [{
      event: "BeforeTool",
      matcher: [GEMINI_SHELL_TOOL, ...GEMINI_EDIT_TOOLS].join("|"),
    }],
  },
  instructions: { files: () => ["GEMINI.md"], hasImports: true },
  configFolder: () => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini"),
  settingsFiles: { user: "settings.json" },
  settingsAllowComments: true,
  mcpFiles: (root) =>
    [gemini.configFolder(), join(root, ".gemini")].map((at) => join(at, "settings.json")),
  entryFor: (command, timeout) => ({ type: "command", command, timeout: timeout * 1000 }),
  transcripts: geminiTranscripts,
  obstacle(): Obstacle | undefined {
    const path = join(gemini.configFolder(), "settings.json");
    const isOff = asObject(parseObject(readText(path) ?? "", true).hooksConfig).enabled === false;
    return isOff
      ? { problem: `${path} turns all hooks off`, remedy: 'Remove "enabled" from its hooksConfig.' }
      : undefined;
  },
  approvalStep:
    "Gemini CLI runs hooks only in folders that you trust: it asks when it first starts in one.",
};
