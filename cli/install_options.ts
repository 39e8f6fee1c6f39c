/** What `install`, `uninstall` and `doctor` share. */

import type { Agent } from "../lib/agents/agent.ts";
import { AGENTS, DEFAULT_AGENT } from "../lib/agents/agents.ts";
import type { Change } from "../lib/setup/install/changes.ts";
import { SCOPES, type SettingsFile, settingsFiles } from "../lib/setup/install/settings_files.ts";
import type { Target } from "../lib/setup/install/uninstall.ts";
import { type Arguments, DRY_RUN, type Option, UsageError } from "./command.ts";
import { print } from "./terminal.ts";

const AGENT_NAMES = AGENTS.map(({ name }) => name);

export const TARGET_OPTIONS: Record<string, Option> = {
  agent: { value: AGENT_NAMES.join("|"), help: "The coding agent (default: claude)" },
  scope: {
    value: SCOPES.join("|"),
    help: "Your settings (default), the project's, or yours for it",
  },
  "dry-run": DRY_RUN,
};

export function chosenAgent(args: Arguments): Agent | undefined {
  const chosen = args.choice("agent", AGENT_NAMES);
  return AGENTS.find(({ name }) => name === chosen);
}

export function chosenTarget(args: Arguments, root: string): Target & SettingsFile {
  const agent = chosenAgent(args) ?? DEFAULT_AGENT;
  const scope = args.choice("scope", SCOPES) ?? "user";
  const file = settingsFiles(agent, root).find((candidate) => candidate.scope === scope);
  if (!file) throw new UsageError(`${agent.title} has only --scope user.`);
  return { agent, ...file };
}

export function printChanges(changes: Change[], isDryRun: boolean): void {
  for (const { path, summary } of changes) {
    print(
      `${isDryRun ? "Would change" : "Changed"} ${path}`,
      ...summary.map((line) => `  ${line}`),
    );
  }
}
