import type { Agent } from "../../agents/agent.ts";
import { parseObject } from "../../support/jsonc.ts";
import { dirname } from "../../support/paths.ts";
import { rulesAdded, withoutAllowRules } from "./allow_rules.ts";
import { applyChange, checkWritable, type FileEdit, removeFolderIfEmpty } from "./file_edits.ts";
import {
  addEntries,
  hookEntries,
  type HookEntry,
  isSameEntry,
  removeEntries,
} from "./hook_entries.ts";
import { removeValue, setValue } from "./json_edit.ts";
import { LAVRA_ROTATION, lavraHookIn } from "./lavra.ts";
import { ourEntryIn } from "./our_entries.ts";
import { pluginChanges } from "./plugin_file.ts";
import { readRecord, type RecordedFile, writeRecord } from "./record.ts";
import { readExactly, readSettings, type SettingsFile, type Target } from "./settings_files.ts";
import { skillChanges } from "./skill.ts";

function missingFrom(text: string, entries: HookEntry[]): HookEntry[] {
  const existing = hookEntries(text);
  return entries.filter((entry) => !existing.some((other) => isSameEntry(entry, other)));
}

/** A line for each hook entry that one text has and the other lacks. */
export function describeHookChanges(agent: Agent, from: string, to: string): string[] {
  const describe = (sign: string, found: HookEntry): string => {
    const name = ourEntryIn(agent, found)?.hooks.join(", ") ?? `Lavra's ${lavraHookIn(found)}.sh`;
    return `${sign} ${name} on ${found.event}${found.matcher ? ` (${found.matcher})` : ""}`;
  };
  return [
    ...missingFrom(to, hookEntries(from)).map((entry) => describe("-", entry)),
    ...missingFrom(from, hookEntries(to)).map((entry) => describe("+", entry)),
    ...rulesAdded(to, from).map((rule) => `- allow ${rule}`),
    ...rulesAdded(from, to).map((rule) => `+ allow ${rule}`),
  ];
}

function undoHooks(
  target: Target,
  { path, before = "", after }: RecordedFile,
  current: string,
): string {
  const isOurs = (entry: HookEntry): boolean =>
    path === target.path && ourEntryIn(target.agent, entry) !== undefined;
  const displaced = missingFrom(after, hookEntries(before)).filter(lavraHookIn);
  const unhooked = addEntries(
    removeEntries(current, isOurs, before),
    missingFrom(current, displaced),
  );
  return withoutAllowRules(unhooked, rulesAdded(before, after), before);
}

function undoRotation({ before = "" }: RecordedFile, current: string): string {
  const old = parseObject(before, true);
  const now = parseObject(current, true);
  return Object.entries(LAVRA_ROTATION).filter(([name, value]) => now[name] === value).reduce(
    (text, [name]) => name in old ? setValue(text, [name], old[name]) : removeValue(text, [name]),
    current,
  );
}

/** A file's text without our changes: byte for byte as it was, or else with the edits made since. */
export function withoutOurChanges(
  target: Target,
  file: RecordedFile,
  current?: string,
): string | undefined {
  if (current === file.after) return file.before;
  if (current === undefined || file.kind === "script" || file.kind === "plugin") return current;
  return file.kind === "hooks" ? undoHooks(target, file, current) : undoRotation(file, current);
}

/** Stands in for the record of a file that we have not changed, or whose record is lost. */
export function unrecorded(path: string, kind: RecordedFile["kind"]): RecordedFile {
  return { path, kind, before: "", after: "", madeFolder: false };
}

/** `leaving` are all the settings files from which the hooks are being removed. */
export function planUninstall(
  target: Target & SettingsFile,
  root: string,
  leaving: string[],
): FileEdit[] {
  const recorded = readRecord(target.path);
  const files = recorded.some(({ path }) => path === target.path)
    ? recorded
    : [unrecorded(target.path, "hooks"), ...recorded];
  const changes = files.filter(({ kind }) => kind !== "plugin").map((file): FileEdit => {
    const { path, kind } = file;
    const from = kind === "hooks" ? readSettings(target.agent, path) : readExactly(path);
    const to = withoutOurChanges(target, file, from);
    const summary = kind === "hooks"
      ? describeHookChanges(target.agent, from ?? "", to ?? "")
      : [to === undefined ? "- removed" : "~ put back"];
    return { path, kind, from, to, summary };
  }).filter(({ from, to }) => from !== to).concat(
    pluginChanges(target.agent, false),
    skillChanges(target.agent, target, root, leaving),
  );
  changes.forEach(checkWritable);
  return changes;
}

export function applyUninstall(target: Target, changes: FileEdit[]): void {
  changes.forEach(applyChange);
  for (const { path, madeFolder } of readRecord(target.path).toReversed()) {
    if (madeFolder) removeFolderIfEmpty(dirname(path));
  }
  writeRecord(target.path, []);
}
