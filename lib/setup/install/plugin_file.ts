import type { Agent } from "../../agents/agent.ts";
import { join } from "../../support/paths.ts";
import type { FileEdit } from "./file_edits.ts";
import { readExactly } from "./settings_files.ts";

/** What it takes to give the agent its plugin, or to remove that. Nothing where it needs none. */
export function pluginChanges(agent: Agent, isWanted: boolean): FileEdit[] {
  if (!agent.plugin) return [];
  const path = join(agent.configFolder(), agent.plugin.file);
  const from = readExactly(path);
  const to = isWanted ? agent.plugin.text : undefined;
  const summary = [`${isWanted ? "+" : "-"} the plugin that starts the hooks`];
  return from === to ? [] : [{ path, kind: "plugin", from, to, summary }];
}
