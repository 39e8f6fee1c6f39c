/** What `install`, `uninstall` and `doctor` share. */

import { existsSync } from "node:fs";
import type { Agent } from "../lib/agents/agent.ts";
import { agentNamed, AGENTS, DEFAULT_AGENT } from "../lib/agents/agents.ts";
import type { FileEdit } from "../lib/setup/install/file_edits.ts";
import {
  SCOPES,
  type SettingsFile,
  settingsFiles,
  type Target,
} from "../lib/setup/install/settings_files.ts";
import { findProgram } from "../lib/support/programs.ts";
import { type Arguments, DRY_RUN, UsageError } from "./command.ts";
import { print } from "./terminal.ts";

const AGENT_NAMES = [...AGENTS.map(({ name }) => name), "all"];

export const TARGET_OPTIONS = {
  agent: { value: "NAME", help: `One of ${AGENT_NAMES.join(", ")} (default: claude)` },
  scope: {
    value: SCOPES.join("|"),
    help: "Your settings (default), the project's, or yours for it",
  },
  "dry-run": DRY_RUN,
};

export function chosenAgent(args: Arguments<"agent">): Agent | undefined {
  return agentNamed(args.choice("agent", AGENT_NAMES));
}

export function isFound(agent: Agent): boolean {
  return existsSync(agent.configFolder()) || findProgram(agent.name) !== undefined;
}

/** With `--agent all`, one for each of these agents that has the scope. */
export function chosenTargets(
  args: Arguments<keyof typeof TARGET_OPTIONS>,
  root: string,
  all: Agent[],
): (Target & SettingsFile)[] {
  const isAll = args.choice("agent", AGENT_NAMES) === "all";
  const agent = chosenAgent(args) ?? DEFAULT_AGENT;
  const scope = args.choice("scope", SCOPES) ?? "user";
  const targets = (isAll ? all : [agent]).flatMap((agent) =>
    settingsFiles(agent, root).filter((file) => file.scope === scope).map((file) => ({
      agent,
      ...file,
    }))
  );
  if (targets.length > 0) return targets;
  if (isAll) {
    throw new Error(
      `no agent with --scope ${scope} was found, on PATH or by its folder. Name one with --agent.`,
    );
  }
  const other = agent.readsProjectOf
    ? ` It also runs a project's hooks for ${agent.readsProjectOf.title}.`
    : "";
  throw new UsageError(`${agent.title} has only --scope user.${other}`);
}

export function printChanges(changes: FileEdit[], isDryRun: boolean): void {
  for (const { path, summary } of changes) {
    print(
      `${isDryRun ? "Would change" : "Changed"} ${path}`,
      ...summary.map((line) => `  ${line}`),
    );
  }
}
