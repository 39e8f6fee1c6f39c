import { claude } from "../lib/agents/claude/setup.ts";
import { HOOK_NAMES } from "../lib/project/catalogue.ts";
import { asSettings } from "../lib/setup/install/hook_entries.ts";
import { entriesFor, pluginLauncher } from "../lib/setup/install/our_entries.ts";
import { SKILL, SKILL_FILE } from "../lib/setup/install/skill.ts";
import { VERSION } from "../lib/support/version.ts";

export const DESCRIPTION = "A memory of what a project has taught its agents, shared through git";

const MANIFEST = {
  name: "hardwon",
  version: VERSION,
  description: DESCRIPTION,
  author: { name: "The hardwon contributors" },
  license: "MIT",
};

const MARKETPLACE = {
  name: "hardwon",
  description: DESCRIPTION,
  owner: MANIFEST.author,
  plugins: [{ name: "hardwon", source: "./", description: DESCRIPTION }],
};

/** The files that make a folder with the binaries in `bin/` a Claude Code plugin, and its marketplace. */
export function pluginFiles(): Record<string, string> {
  return {
    ".claude-plugin/plugin.json": `${JSON.stringify(MANIFEST, null, 2)}\n`,
    ".claude-plugin/marketplace.json": `${JSON.stringify(MARKETPLACE, null, 2)}\n`,
    [SKILL_FILE]: SKILL,
    "hooks/hooks.json": asSettings(entriesFor(claude, HOOK_NAMES, pluginLauncher)),
  };
}
