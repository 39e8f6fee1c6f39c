import { readFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import { messageOf, unlessMissing } from "../../support/errors.ts";
import { asObject, asObjects, asString, type JsonObject } from "../../support/json.ts";
import { parseObject } from "../../support/jsonc.ts";
import { distinctBy } from "../../support/lists.ts";
import { join, resolve } from "../../support/paths.ts";

export const SCOPES = ["user", "project", "local"] as const;

export type Scope = typeof SCOPES[number];

export interface SettingsFile {
  path: string;
  scope: Scope;
}

/** The agent's settings files that bear on a project, whether they exist or not. */
export function settingsFiles(agent: Agent, root: string): SettingsFile[] {
  return SCOPES.flatMap((scope) => {
    const name = agent.settingsFiles[scope];
    return name
      ? [{ scope, path: resolve(scope === "user" ? agent.configFolder() : root, name) }]
      : [];
  });
}

/** In the home folder, the project's file is the user's own. */
export function distinctFiles(agent: Agent, root: string): SettingsFile[] {
  return distinctBy(settingsFiles(agent, root), ({ path }) => path);
}

/** A file's text with any byte order mark. Throws where writing it back would change its bytes. */
export function readExactly(path: string): string | undefined {
  const bytes = unlessMissing(() => readFileSync(path));
  return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
}

/** The text of a settings file. Throws, with the cause, where the agent could not read it either. */
export function readSettings(agent: Agent, path: string): string | undefined {
  try {
    const text = readExactly(path);
    parseObject(text ?? "", agent.settingsAllowComments);
    return text;
  } catch (error) {
    throw new Error(`${path} cannot be used: ${messageOf(error)}`);
  }
}

/** The file's content, or nothing where it is missing or broken. */
export function settingsIn(agent: Agent, path: string): JsonObject {
  try {
    return parseObject(readSettings(agent, path) ?? "", true);
  } catch {
    return {};
  }
}

/** The `hooks.json` of each installed copy of a plugin that is enabled for this project. */
export function pluginHookFiles(agent: Agent, root: string, plugin: string): string[] {
  const layers = settingsFiles(agent, root).map(({ path }) =>
    asObject(settingsIn(agent, path).enabledPlugins)
  );
  const enabled: JsonObject = Object.assign({}, ...layers);
  const { plugins } = settingsIn(
    agent,
    join(agent.configFolder(), "plugins", "installed_plugins.json"),
  );
  return Object.keys(enabled).filter((id) => enabled[id] && id.split("@")[0] === plugin).flatMap(
    (id) => {
      const folders = asObjects([asObject(plugins)[id]].flat())
        .filter(({ projectPath }) => !projectPath || projectPath === root)
        .map(({ installPath }) => asString(installPath)).filter((folder) => isAbsolute(folder));
      // An enabled plugin whose folder is unknown still has its hooks run.
      return folders.length > 0
        ? folders.map((folder) => join(folder, "hooks", "hooks.json"))
        : [id];
    },
  );
}

/** The settings file that hooks are installed in. */
export interface Target {
  agent: Agent;
  path: string;
}
