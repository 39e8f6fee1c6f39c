import { claude } from "../lib/agents/claude/setup.ts";
import { HOOK_NAMES } from "../lib/project/catalogue.ts";
import { asSettings } from "../lib/setup/install/hook_entries.ts";
import { entriesFor, launcherFor } from "../lib/setup/install/our_entries.ts";
import { VERSION } from "../lib/support/version.ts";

export const DESCRIPTION = "A memory of what a project has taught its agents, shared through git";

const MANIFEST = {
  name: "hardwon",
  version: VERSION,
  description: DESCRIPTION,
  author: { name: "The hardwon contributors" },
  license: "MIT",
};

const FROM_PLUGIN = launcherFor('"${CLAUDE_PLUGIN_ROOT}/bin/hardwon"', false);

/** The files that make a folder with the binaries in `bin/` a Claude Code plugin. */
export function pluginFiles(): Record<string, string> {
  return {
    ".claude-plugin/plugin.json": `${JSON.stringify(MANIFEST, null, 2)}\n`,
    "hooks/hooks.json": asSettings(entriesFor(claude, HOOK_NAMES, FROM_PLUGIN)),
  };
}
