import { readText } from "../support/files.ts";
import { asObject, type JsonObject } from "../support/json.ts";
import { parseObject } from "../support/jsonc.ts";
import type { Agent } from "./agent.ts";
import { DEFAULT_AGENT } from "./agents.ts";

function serverNames(config: JsonObject): string[] {
  const plugins = Object.entries(asObject(config.enabledPlugins)).filter(([, isOn]) => isOn);
  return [
    ...Object.keys(asObject(config.mcpServers)),
    ...plugins.map(([name]) => name),
    ...Object.values(asObject(config.projects)).map(asObject).flatMap(serverNames),
  ];
}

function namesObsidian(path: string): boolean {
  try {
    const text = readText(path) ?? "";
    if (!/obsidian/i.test(text)) return false;
    if (path.endsWith(".toml")) return /^\s*\[mcp_servers\.[^\]\n]*obsidian/im.test(text);
    return serverNames(parseObject(text, true)).some((name) => /obsidian/i.test(name));
  } catch {
    // The agent cannot load a server from this file either.
    return false;
  }
}

/** Whether the agent has an MCP server, or a plugin, with "obsidian" in its name. */
export function hasObsidianServer(root: string, agent: Agent = DEFAULT_AGENT): boolean {
  return agent.mcpFiles(root).some(namesObsidian);
}
