import { homedir } from "node:os";
import { join } from "../../support/paths.ts";
import { findProgram } from "../../support/programs.ts";
import { runProgram } from "../../support/run_program.ts";
import { xdgFolder } from "../../support/user_folders.ts";
import type { Agent, Obstacle } from "../agent.ts";
import { OPENCODE_EDIT_TOOLS, OPENCODE_SHELL_TOOLS, opencodeData } from "./dialect.ts";
import { PLUGIN } from "./plugin.ts";

const EDITS = OPENCODE_EDIT_TOOLS.join("|");

const SHELLS = OPENCODE_SHELL_TOOLS.join("|");

/**
 * Each major version of OpenCode has refused the plugins of the one before, so we warn of a newer
 * one.
 */
async function obstacle(): Promise<Obstacle | undefined> {
  const program = findProgram("opencode");
  const answer = program &&
    await runProgram(program, ["--version"], { cwd: homedir(), deadline: Date.now() + 10_000 });
  const [version, major] = /(\d+)\.\d+\.\d+/.exec(answer ? answer.stdout : "") ?? [];
  return version === undefined || major === "1" || major === "2" ? undefined : {
    problem: `the plugin is for OpenCode 1 and 2, and this is ${version}`,
    remedy: "Install a release of hardwon that serves it.",
  };
}

export const opencode: Agent = {
  name: "opencode",
  title: "OpenCode",
  events: {
    session: [{ event: "session.start" }],
    prompt: [{ event: "chat.message" }],
    command: [{ event: "tool.execute.after", matcher: SHELLS }],
    read: [{ event: "tool.execute.after", matcher: "read" }],
    edit: [{ event: "tool.execute.after", matcher: EDITS }],
    beforeCall: [{ event: "tool.execute.before", matcher: `${SHELLS}|${EDITS}` }],
    subagent: [{ event: "chat.message" }],
  },
  // OpenCode has no transcript file in which to count the vault's calls.
  unusableHooks: ["knowledge-capture-nudge"],
  plugin: { file: "plugins/hardwon.js", text: PLUGIN },
  instructions: {
    files: (exists) => [exists("CLAUDE.md") && !exists("AGENTS.md") ? "CLAUDE.md" : "AGENTS.md"],
    hasImports: false,
  },
  obstacle,
  unreadSessions: () => join(opencodeData(), "opencode.db"),
  configFolder: () => join(xdgFolder("XDG_CONFIG_HOME", ".config"), "opencode"),
  settingsFiles: { user: "hardwon.json" },
  settingsAllowComments: false,
  mcpFiles: () => [],
  entryFor: (command, timeout, words) => ({ type: "command", command, words, timeout }),
};
