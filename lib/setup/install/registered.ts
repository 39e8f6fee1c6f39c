/** What a settings file registers of ours. */
import type { Agent } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/agents.ts";
import { HOOK_NAMES } from "../../project/catalogue.ts";
import { dirname } from "../../support/paths.ts";
import { binaryIn, isProgram } from "../../support/programs.ts";
import { hookEntries, type HookEntry, isSameEntry } from "./hook_entries.ts";
import {
  committedEntries,
  entriesFor,
  launcherAt,
  ourEntryIn,
  type Selection,
} from "./our_entries.ts";
import {
  distinctFiles,
  type Scope,
  type SettingsFile,
  settingsIn,
  type Target,
} from "./settings_files.ts";

export interface Registered extends Selection, Target, SettingsFile {
  /** The `hardwon` that it names, or undefined where that is looked up. */
  program?: string;
  /** Its entries are just those that `install` writes for these hooks. */
  isCurrent: boolean;
}

export function hasSameEntries(a: HookEntry[], b: HookEntry[]): boolean {
  return a.length === b.length && b.every((one) => a.some((other) => isSameEntry(one, other)));
}

/** A committed file looks the program up. Any other names it by its path. */
export function wantedEntries(
  { agent, scope, hooks, alwaysNudges }: Selection & { agent: Agent; scope: Scope },
  program: () => string,
): HookEntry[] {
  return scope === "project"
    ? committedEntries(agent, { hooks, alwaysNudges })
    : entriesFor(agent, hooks, launcherAt(program(), alwaysNudges));
}

export function registeredIn(agent: Agent, file: SettingsFile): Registered | undefined {
  const found = hookEntries(JSON.stringify(settingsIn(agent, file.path))).flatMap((entry) => {
    const ours = ourEntryIn(agent, entry);
    return ours ? [{ ...ours, entry }] : [];
  });
  if (found.length === 0) return undefined;
  const path = found.find(({ path }) => path)?.path;
  const registered = {
    agent,
    ...file,
    hooks: HOOK_NAMES.filter((hook) => found.some(({ hooks }) => hooks.includes(hook))),
    alwaysNudges: found.some(({ alwaysNudges }) => alwaysNudges),
    program: path && binaryIn(dirname(path)),
  };
  const wanted = wantedEntries(registered, () => registered.program ?? "");
  return { ...registered, isCurrent: hasSameEntries(found.map(({ entry }) => entry), wanted) };
}

/** Each of an agent's files that has our entries, once. */
export function registeredWith(agent: Agent, root: string): Registered[] {
  return distinctFiles(agent, root).flatMap((file) => registeredIn(agent, file) ?? []);
}

/** The registrations whose program has been moved or removed. */
export function orphanedRegistrations(root: string): Registered[] {
  return AGENTS.flatMap((agent) => registeredWith(agent, root))
    .filter(({ program }) => program && !isProgram(program));
}
