import { existsSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import { DEFAULT_AGENT } from "../../agents/agents.ts";
import { hasObsidianServer } from "../../agents/obsidian.ts";
import { registrationsFor } from "../../agents/registrations.ts";
import { HOOK_NAMES, type HookName } from "../../project/catalogue.ts";
import { hasStore } from "../../project/project.ts";
import { messageOf } from "../../support/errors.ts";
import { isInside } from "../../support/paths.ts";
import { withAllowRules } from "./allow_rules.ts";
import { hooksFolder } from "./binaries.ts";
import { applyChange, type Change, checkWritable } from "./changes.ts";
import {
  addEntries,
  asSettings,
  hookEntries,
  type HookEntry,
  isSameEntry,
  removeEntries,
} from "./hook_entries.ts";
import {
  findLavraHooks,
  lavraHookIn,
  recallScript,
  REINSTALLER,
  rotationChange,
  shimChanges,
} from "./lavra.ts";
import { entriesFor, fromFolder, ourHookIn, PORTABLE } from "./our_entries.ts";
import { pluginChanges } from "./plugin_file.ts";
import { readRecord, writeRecord } from "./record.ts";
import {
  readSettings,
  type Scope,
  type SettingsFile,
  settingsFiles,
  settingsIn,
} from "./settings_files.ts";
import { describeHookChanges, type Target, unrecorded, withoutOurChanges } from "./uninstall.ts";

export interface Installation extends Target {
  scope: Scope;
  /** The project that the command was run in. */
  root: string;
  hooks: HookName[];
  replaceLavra: boolean;
  /** Permission rules to add. */
  allow?: string[];
}

export const NUDGE = "knowledge-capture-nudge";

/** Those of our hooks that a settings file registers. */
export function registeredHooks({ agent, path }: Target): HookName[] {
  const entries = hookEntries(JSON.stringify(settingsIn(agent, path)));
  return [...new Set(entries.flatMap((entry) => ourHookIn(agent, entry)?.hook ?? []))];
}

/** Every hook that the agent has events for. The nudge only with a vault, or where it is already. */
export function defaultHooks(target: Target, root: string): HookName[] {
  const wantsNudge = hasObsidianServer(root, target.agent) ||
    registeredHooks(target).includes(NUDGE);
  return HOOK_NAMES.filter((hook) =>
    registrationsFor(target.agent, [hook]).length > 0 && (hook !== NUDGE || wantsNudge)
  );
}

function wantedEntries({ agent, scope, hooks }: Installation): HookEntry[] {
  if (scope === "project") return entriesFor(agent, hooks, PORTABLE);
  return entriesFor(agent, hooks, fromFolder(hooksFolder(hooks)));
}

function withOurEntries({ agent }: Target, text: string, wanted: HookEntry[]): string {
  const ours = hookEntries(text).filter((entry) => ourHookIn(agent, entry));
  const isDone = ours.length === wanted.length &&
    wanted.every((a) => ours.some((b) => isSameEntry(a, b)));
  return isDone
    ? text
    : addEntries(removeEntries(text, (entry) => Boolean(ourHookIn(agent, entry))), wanted);
}

/** A plugin serves all of a user's projects, so its hooks go only where ours serve them all too. */
function filesWithLavraHooks({ agent, root, scope }: Installation): string[] {
  return findLavraHooks(agent, root)
    .filter(({ path, isPlugin }) =>
      !isPlugin || (scope === "user" && isAbsolute(path) && isInside(agent.configFolder(), path))
    )
    .map(({ path }) => path);
}

function hookChange(installation: Installation, path: string, wanted: HookEntry[]): Change {
  const { agent, hooks, replaceLavra } = installation;
  const replaced: (string | undefined)[] = replaceLavra ? [...hooks, REINSTALLER] : [];
  const from = readSettings(agent, path);
  let to = removeEntries(from ?? "", (entry) => replaced.includes(lavraHookIn(entry)));
  if (path === installation.path) {
    to = withAllowRules(withOurEntries(installation, to, wanted), installation.allow ?? []);
  }
  return { path, kind: "hooks", from, to, summary: describeHookChanges(agent, from ?? "", to) };
}

/** An unsafe entry endangers whoever opens the project, so an install mends it in every scope. */
function safetyChanges({ agent, root, path }: Installation): Change[] {
  return settingsFiles(agent, root).filter((file) => file.path !== path).flatMap((file) => {
    const entries = hookEntries(JSON.stringify(settingsIn(agent, file.path)));
    if (!entries.some((entry) => ourHookIn(agent, entry)?.isUnsafe)) return [];
    const hooks = registeredHooks({ agent, ...file });
    const other = { agent, root, ...file, hooks, replaceLavra: false };
    return hookChange(other, file.path, wantedEntries(other));
  });
}

function lavraChanges(installation: Installation): Change[] {
  const { root, path } = installation;
  const files = filesWithLavraHooks(installation);
  const isLavraProject = hasStore(root) && (files.length > 0 || existsSync(recallScript(root)));
  return [
    ...files.filter((file) => file !== path).map((file) => hookChange(installation, file, [])),
    ...isLavraProject ? [...shimChanges(root), rotationChange(root)] : [],
  ];
}

function checked(changes: Change[]): Change[] {
  const real = changes.filter(({ from, to }) => (from ?? "") !== to);
  real.forEach(checkWritable);
  return real;
}

/** What installing would change. Throws, with the JSON to paste, where the settings cannot be. */
export function planInstall(installation: Installation): Change[] {
  const wanted = wantedEntries(installation);
  let own: Change[];
  try {
    own = checked([hookChange(installation, installation.path, wanted)]);
  } catch (error) {
    throw new Error(
      `${messageOf(error)}.\nNothing was changed. Mend ${installation.path} and run this again, ` +
        `or merge this into it yourself:\n\n${asSettings(wanted).trimEnd()}`,
    );
  }
  own.push(...checked(pluginChanges(installation.agent, true)));
  return installation.replaceLavra ? [...own, ...checked(lavraChanges(installation))] : own;
}

/** Replaces the unsafe entries outside the installation's own file, and returns those changes. */
export function mendOtherScopes(installation: Installation, isDryRun: boolean): Change[] {
  const changes = checked(safetyChanges(installation));
  for (const change of isDryRun ? [] : changes) {
    applyInstall({ agent: installation.agent, path: change.path }, [change]);
  }
  return changes;
}

/** The record is written first, so that an install that is cut short can still be undone. */
export function applyInstall(target: Target, changes: Change[]): void {
  const files = new Map(readRecord(target.path).map((file) => [file.path, file]));
  for (const { path, kind, from, to = "" } of changes) {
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
