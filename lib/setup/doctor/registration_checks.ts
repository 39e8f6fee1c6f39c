import type { Agent } from "../../agents/agent.ts";
import { countedServers, vaultServers } from "../../nudge/vault_servers.ts";
import { HOOK_NAMES, type HookName } from "../../project/catalogue.ts";
import type { Settings } from "../../project/settings.ts";
import { messageOf } from "../../support/errors.ts";
import { isProgram } from "../../support/programs.ts";
import { portableProgram } from "../install/binaries.ts";
import { installCommand, reinstall } from "../install/install.ts";
import { findLavraHooks, isShimUndone, recallScript } from "../install/lavra.ts";
import { NUDGE } from "../install/our_entries.ts";
import { pluginChanges } from "../install/plugin_file.ts";
import { type Registered, registeredWith } from "../install/registered.ts";
import {
  distinctFiles,
  pluginHookFiles,
  readSettings,
  settingsFiles,
  settingsIn,
} from "../install/settings_files.ts";
import { checkProgram } from "./binary_checks.ts";
import { type Finding, findingsOf, isHidden, OUTSIDE_SANDBOX } from "./finding.ts";

function checkFiles(agent: Agent, root: string, isAnyRegistered: boolean): Finding[] {
  const { warning, error } = findingsOf("registrations");
  return distinctFiles(agent, root).flatMap(({ path }) => {
    try {
      if (isHidden(path)) return [warning(`${path} cannot be seen from here`, OUTSIDE_SANDBOX)];
      readSettings(agent, path);
    } catch (cause) {
      const verdict = isAnyRegistered ? warning : error;
      return [verdict(messageOf(cause), `Mend the file: ${agent.title} skips all of it.`)];
    }
    const isOff = settingsIn(agent, path).disableAllHooks === true;
    return isOff ? [error(`${path} turns all hooks off`, 'Remove "disableAllHooks" from it.')] : [];
  });
}

function checkEntries(root: string, all: Registered[]): Finding[] {
  const { error } = findingsOf("registrations");
  return all.filter(({ isCurrent }) => !isCurrent).map((file) =>
    error(
      `${file.path} has hardwon entries that differ from those that install writes`,
      `Run: ${installCommand(file.agent, file)}` +
        (file.scope === "project" ? ", and commit the file" : ""),
      () => reinstall(file.agent, root, file),
    )
  );
}

/** A committed entry does nothing where hardwon is neither on PATH nor in ~/.local/bin. */
function isDormant({ program }: Registered): boolean {
  return !program && !isProgram(portableProgram());
}

function hasPlugin(agent: Agent, root: string): boolean {
  return pluginHookFiles(agent, root, "hardwon").length > 0;
}

export function isRegistered(agent: Agent, root: string): boolean {
  return registeredWith(agent, root).length > 0 || hasPlugin(agent, root);
}

function checkUnregistered(agent: Agent, root: string): Finding[] {
  const { ok, error } = findingsOf("registrations");
  const committed = agent.readsProjectOf &&
    registeredWith(agent.readsProjectOf, root).find((file) =>
      file.scope === "project" && !isDormant(file)
    );
  if (committed) return [ok(`${agent.title} runs the hooks in ${committed.path}`)];
  const [user] = settingsFiles(agent, root);
  if (!user || isHidden(user.path)) return [];
  const remedy = `Run: ${
    installCommand(agent)
  }. A plugin that is loaded with --plugin-dir cannot be seen from here.`;
  return [
    error(`no hook is registered with ${agent.title}`, remedy, () => reinstall(agent, root, user)),
  ];
}

function checkCoverage(agent: Agent, root: string, files: Registered[]): Finding[] {
  const { ok, warning } = findingsOf("registrations");
  const places = [
    ...files,
    ...hasPlugin(agent, root) ? [{ path: "the plugin", hooks: HOOK_NAMES }] : [],
  ];
  if (places.length === 0) return checkUnregistered(agent, root);
  const placesOf = (hook: HookName): typeof places =>
    places.filter(({ hooks }) => hooks.includes(hook));
  const running = ok(
    `${agent.title} runs ${HOOK_NAMES.filter((hook) => placesOf(hook).length > 0).join(", ")}`,
  );
  // Warns of hooks that are registered twice, except for committed hooks beside a user's own, which
  // is normal.
  const doubled = HOOK_NAMES.map((hook) =>
    placesOf(hook).filter((place) => !("scope" in place && place.scope === "project"))
  )
    .find(({ length }) => length > 1);
  if (!doubled) return [running];
  return [
    running,
    warning(
      `hooks are registered twice, in ${doubled.map(({ path }) => path).join(" and ")}`,
      `Nothing is doubled, but each hook runs twice. Run: ${
        installCommand(agent, files.find(({ scope }) => scope !== "project"), "uninstall")
      }`,
    ),
  ];
}

/** Replaces the "ok" of a registration where something keeps its hooks from running. */
async function withObstacle(agent: Agent, findings: Finding[]): Promise<Finding[]> {
  const { warning } = findingsOf("registrations");
  if (!findings.some(({ level }) => level === "ok")) return findings;
  const obstacle = await Promise.try(() => agent.obstacle?.()).catch((error: unknown) => ({
    problem: `whether ${agent.title} runs the hooks could not be checked: ${messageOf(error)}`,
    remedy: "Mend that, and run this again.",
  }));
  return findings.map((finding) =>
    obstacle && finding.level === "ok" ? warning(obstacle.problem, obstacle.remedy) : finding
  );
}

function checkNudge(
  agent: Agent,
  root: string,
  all: Registered[],
  { nudgeTools }: Settings,
): Finding[] {
  const { warning } = findingsOf("nudge");
  const isWanted = all.some(({ hooks, alwaysNudges }) =>
    hooks.includes(NUDGE) && (alwaysNudges || vaultServers(agent, root).length > 0)
  );
  if (!isWanted || countedServers(agent, root, nudgeTools).length > 0) return [];
  return [warning(
    `nudgeTools (${nudgeTools}) fits no MCP server of ${agent.title}, so every turn counts as without the vault`,
    "Set nudgeTools to mcp__SERVER__*, with the name of your vault's server.",
  )];
}

function checkPlugin(agent: Agent, root: string, [file]: Registered[]): Finding[] {
  const { error } = findingsOf("registrations");
  if (!file) return [];
  return pluginChanges(agent, true).map(({ path, from }) =>
    error(
      `${path} is ${from === undefined ? "missing" : "not this release's"}`,
      `Run: ${installCommand(agent)}`,
      () => reinstall(agent, root, file),
    )
  );
}

function checkLavra(agent: Agent, root: string, all: Registered[]): Finding[] {
  const { warning } = findingsOf("lavra");
  const [file] = all;
  const remedy = `Run: ${installCommand(agent, file)} --replace-lavra`;
  const redo = file && (() => reinstall(agent, root, file, true));
  const beside = findLavraHooks(agent, root).map(({ path, names, isPlugin }) => {
    const what = isPlugin ? "plugin runs" : "hooks run";
    const message = `Lavra's ${what} beside ours: ${names.join(", ")} in ${path}`;
    const how = isPlugin
      ? "Run: hardwon install --scope user --replace-lavra, or disable the plugin."
      : remedy;
    return warning(message, how);
  });
  if (!isShimUndone(root)) return beside;
  return [
    ...beside,
    warning(`Lavra has undone the replacement of ${recallScript(root)}`, remedy, redo),
  ];
}

/** Checks an agent's registrations, the binaries that they name, and Lavra's hooks beside them. */
export async function checkAgent(
  agent: Agent,
  root: string,
  settings: Settings,
): Promise<Finding[]> {
  const all = registeredWith(agent, root);
  const isServed = hasPlugin(agent, root) || !all.every(isDormant);
  const active = all.filter((file) => !isServed || !isDormant(file));
  const programs = new Map(
    active.filter(({ isCurrent }) => isCurrent).map((file) => [file.program, file]),
  );
  return [
    ...checkFiles(agent, root, isRegistered(agent, root)),
    ...checkEntries(root, all),
    ...checkPlugin(agent, root, all),
    ...await withObstacle(agent, checkCoverage(agent, root, active)),
    ...await Promise.all(programs.values().map((file) => checkProgram(file, root))),
    ...checkNudge(agent, root, active, settings),
    ...checkLavra(agent, root, all),
  ];
}
