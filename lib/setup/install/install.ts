import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import process from "node:process";
import type { Agent } from "../../agents/agent.ts";
import { DEFAULT_AGENT } from "../../agents/agents.ts";
import { registrationsFor } from "../../agents/registrations.ts";
import { vaultServers } from "../../nudge/vault_servers.ts";
import { HOOK_NAMES } from "../../project/catalogue.ts";
import { hasStore } from "../../project/project.ts";
import { messageOf } from "../../support/errors.ts";
import { parseObject } from "../../support/jsonc.ts";
import { dirname, isInside } from "../../support/paths.ts";
import { withAllowRules } from "./allow_rules.ts";
import { isStandalone, lastingBinFolder, placeBinaries, programToRegister } from "./binaries.ts";
import { applyChange, checkWritable, type FileEdit } from "./file_edits.ts";
import {
  addEntries,
  asSettings,
  hookEntries,
  type HookEntry,
  removeEntries,
} from "./hook_entries.ts";
import { setValue } from "./json_edit.ts";
import {
  findLavraHooks,
  lavraHookIn,
  recallScript,
  REINSTALLER,
  rotationChange,
  shimChanges,
} from "./lavra.ts";
import { NUDGE, ourEntryIn, type Selection } from "./our_entries.ts";
import { pluginChanges } from "./plugin_file.ts";
import { readRecord, writeRecord } from "./record.ts";
import { hasSameEntries, registeredIn, wantedEntries } from "./registered.ts";
import { readSettings, type Scope, type SettingsFile, type Target } from "./settings_files.ts";
import { skillChanges } from "./skill.ts";
import { describeHookChanges, unrecorded, withoutOurChanges } from "./uninstall.ts";

export interface Installation extends Target, Selection {
  scope: Scope;
  /** The project that the command was run in. */
  root: string;
  replaceLavra: boolean;
  /** Permission rules to add. */
  allow?: string[];
}

/** Every hook that the agent has events for. The nudge only with a vault, or where it is already. */
export function defaultSelection(agent: Agent, file: SettingsFile, root: string): Selection {
  const existing = registeredIn(agent, file);
  const wantsNudge = vaultServers(agent, root).length > 0 || existing?.hooks.includes(NUDGE);
  const hooks = HOOK_NAMES.filter((hook) =>
    registrationsFor(agent, [hook]).length > 0 && (hook !== NUDGE || wantsNudge)
  );
  return { hooks, alwaysNudges: existing?.alwaysNudges ?? false };
}

function withOurEntries({ agent }: Target, text: string, wanted: HookEntry[]): string {
  const isOurs = (entry: HookEntry): boolean => ourEntryIn(agent, entry) !== undefined;
  const missing = Object.entries(agent.requiredSettings ?? {}).filter(([name]) =>
    !(name in parseObject(text, true))
  );
  const complete = missing.reduce((edited, [name, value]) => setValue(edited, [name], value), text);
  return hasSameEntries(hookEntries(text).filter(isOurs), wanted)
    ? complete
    : addEntries(removeEntries(complete, isOurs), wanted);
}

/** A plugin serves all of a user's projects, so its hooks go only where ours serve them all too. */
function filesWithLavraHooks({ agent, root, scope }: Installation): string[] {
  return findLavraHooks(agent, root)
    .filter(({ path, isPlugin }) =>
      !isPlugin || (scope === "user" && isAbsolute(path) && isInside(agent.configFolder(), path))
    )
    .map(({ path }) => path);
}

function hookChange(installation: Installation, path: string, wanted: HookEntry[]): FileEdit {
  const { agent, hooks, replaceLavra } = installation;
  const replaced: (string | undefined)[] = replaceLavra ? [...hooks, REINSTALLER] : [];
  const from = readSettings(agent, path);
  let to = removeEntries(from ?? "", (entry) => replaced.includes(lavraHookIn(entry)));
  if (path === installation.path) {
    to = withAllowRules(withOurEntries(installation, to, wanted), installation.allow ?? []);
  }
  return { path, kind: "hooks", from, to, summary: describeHookChanges(agent, from ?? "", to) };
}

function lavraChanges(installation: Installation): FileEdit[] {
  const { root, path } = installation;
  const files = filesWithLavraHooks(installation);
  const isLavraProject = hasStore(root) && (files.length > 0 || existsSync(recallScript(root)));
  return [
    ...files.filter((file) => file !== path).map((file) => hookChange(installation, file, [])),
    ...isLavraProject ? [...shimChanges(root), rotationChange(root)] : [],
  ];
}

function checked(changes: FileEdit[]): FileEdit[] {
  const real = changes.filter(({ from, to }) => (from ?? "") !== to);
  real.forEach(checkWritable);
  return real;
}

/** What installing would change. Throws, with the JSON to paste, where the settings cannot be. */
export function planInstall(installation: Installation): FileEdit[] {
  const wanted = wantedEntries(installation, programToRegister);
  let own: FileEdit[];
  try {
    own = checked([hookChange(installation, installation.path, wanted)]);
  } catch (error) {
    throw new Error(
      `${messageOf(error)}.\nNothing was changed. Mend ${installation.path} and run this again, ` +
        `or merge this into it yourself:\n\n${asSettings(wanted).trimEnd()}`,
    );
  }
  const { agent, root } = installation;
  own.push(...checked([...pluginChanges(agent, true), ...skillChanges(agent, installation, root)]));
  return installation.replaceLavra ? [...own, ...checked(lavraChanges(installation))] : own;
}

/** Installs again what the file registers, or everything where it registers nothing. */
export function reinstall(
  agent: Agent,
  root: string,
  file: SettingsFile,
  replaceLavra = false,
): void {
  const selection = registeredIn(agent, file) ?? defaultSelection(agent, file, root);
  const installation = { agent, ...file, ...selection, root, replaceLavra };
  if (isStandalone()) placeBinaries(process.execPath, lastingBinFolder());
  applyInstall(installation, planInstall(installation));
}

/** The record is written first, so that an install that is cut short can still be undone. */
export function applyInstall(target: Target, changes: FileEdit[]): void {
  const files = new Map(readRecord(target.path).map((file) => [file.path, file]));
  for (const { path, kind, from, to = "" } of changes.filter(({ kind }) => kind !== "skill")) {
    const known = files.get(path) ??
      { ...unrecorded(path, kind), madeFolder: !existsSync(dirname(path)) };
    const isUntouched = !files.has(path) && kind !== "hooks";
    files.set(path, {
      ...known,
      before: isUntouched ? from : withoutOurChanges(target, known, from),
      after: to,
    });
  }
  if (changes.length > 0) writeRecord(target.path, [...files.values()]);
  changes.forEach(applyChange);
}

export function installCommand(agent: Agent, file?: SettingsFile, verb = "install"): string {
  const scope = file && file.scope !== "user" ? ` --scope ${file.scope}` : "";
  return `hardwon ${verb}${agent === DEFAULT_AGENT ? "" : ` --agent ${agent.name}`}${scope}`;
}
