/** The MCP servers that an agent has in a project, and which of them serve an Obsidian vault. */
import defer * as toml from "smol-toml";
import type { Agent } from "../agents/agent.ts";
import { sharedRoot } from "../project/checkouts.ts";
import { USUAL_NUDGE_TOOLS } from "../project/settings.ts";
import { readText } from "../support/files.ts";
import { asObject, asString, asStrings, type JsonObject } from "../support/json.ts";
import { parseObject } from "../support/jsonc.ts";
import { isInside } from "../support/paths.ts";
import { fitsPattern } from "../support/wildcard.ts";

interface Server {
  name: string;
  /** Its command and arguments. */
  words: string[];
}

const VAULT = /obsidian|mcp[-_]?vault/i;

function serversIn(config: JsonObject, root: string): Server[] {
  const plugins = Object.entries(asObject(config.enabledPlugins)).filter(([, isOn]) => isOn);
  const configured = Object.entries(asObject(config.mcpServers ?? config.mcp_servers));
  const local = Object.entries(asObject(config.projects))
    .filter(([folder]) => isInside(root, folder) || folder === sharedRoot(root));
  return [
    ...configured.map(([name, server]) => {
      const { command, args } = asObject(server);
      return { name, words: [asString(command), ...asStrings(args)] };
    }),
    ...plugins.map(([id]) => ({ name: `plugin_${id.split("@")[0]}`, words: [] })),
    ...local.flatMap(([, own]) => serversIn(asObject(own), root)),
  ];
}

function serversOf(agent: Agent, root: string): Server[] {
  return agent.mcpFiles(root).flatMap((path) => {
    try {
      const text = readText(path) ?? "";
      return serversIn(path.endsWith(".toml") ? toml.parse(text) : parseObject(text, true), root);
    } catch {
      // A broken file has no servers, since the agent cannot load it either.
      return [];
    }
  });
}

/** By its name or its package. A folder that merely has "obsidian" in its path says nothing. */
function servesVault({ name, words }: Server): boolean {
  return VAULT.test(name) ||
    words.some((word) => VAULT.test(word) && (!/^[/~.$]/.test(word) || /mcp/i.test(word)));
}

/** The names of the servers, and plugins, that serve a vault. */
export function vaultServers(agent: Agent, root: string): string[] {
  return serversOf(agent, root).filter(servesVault).map(({ name }) => name);
}

/** The servers whose calls count as using the vault: all that serve one, unless `nudgeTools` is set. */
export function countedServers(agent: Agent, root: string, nudgeTools: string): string[] {
  if (nudgeTools === USUAL_NUDGE_TOOLS) return vaultServers(agent, root);
  const pattern = `${nudgeTools.toLowerCase().replace(/(?<=^mcp__.+)__.*$/, "")}*`;
  return serversOf(agent, root).map(({ name }) => name)
    .filter((name) => fitsPattern(`mcp__${name.replace(/[^\w-]/g, "_")}`.toLowerCase(), pattern));
}
