/** The `hooks` section, which has nearly the same shape in every agent's settings. */

import { asObject, asString, isObject, type JsonObject } from "../../support/json.ts";
import { parseObject } from "../../support/jsonc.ts";
import { pushItem, removeValue } from "./json_edit.ts";

export interface HookEntry {
  event: string;
  matcher?: string;
  entry: JsonObject;
  /** The entry stands directly under its event, and holds its own matcher. */
  isUngrouped?: boolean;
}

interface EntryInFile extends HookEntry {
  group: number;
  index: number;
}

function sectionOf(text: string): JsonObject {
  return asObject(parseObject(text, true).hooks);
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function hookEntries(text: string): EntryInFile[] {
  return Object.entries(sectionOf(text)).flatMap(([event, groups]) =>
    listOf(groups).map(asObject).flatMap(({ matcher, ...fields }, group): EntryInFile[] => {
      const place = { event, matcher: asString(matcher) || undefined, group };
      if ("command" in fields) return [{ ...place, entry: fields, index: 0, isUngrouped: true }];
      return listOf(fields.hooks).flatMap((entry, index) =>
        isObject(entry) ? [{ ...place, entry, index }] : []
      );
    })
  );
}

export function isSameEntry(a: HookEntry, b: HookEntry): boolean {
  const canonical = ({ event, matcher, entry }: HookEntry): string =>
    JSON.stringify([event, matcher, Object.entries(entry).sort()]);
  return canonical(a) === canonical(b);
}

/** Each entry gets a group of its own, so that it can be removed without touching another. */
export function addEntries(text: string, entries: HookEntry[]): string {
  return entries.reduce(
    (edited, { event, matcher, entry, isUngrouped }) =>
      pushItem(
        edited,
        ["hooks", event],
        isUngrouped ? { ...entry, matcher } : { matcher, hooks: [entry] },
      ),
    text,
  );
}

/** Removes the entries, and the lists that this empties unless the `original` text had them. */
export function removeEntries(
  text: string,
  isUnwanted: (entry: HookEntry) => boolean,
  original = "",
): string {
  const kept = parseObject(original, true).hooks;
  return hookEntries(text).filter(isUnwanted).reduceRight((edited, { event, group, index }) => {
    const section = sectionOf(edited);
    const groups = listOf(section[event]);
    const path = ["hooks", event, group, "hooks", index];
    if (listOf(asObject(groups[group]).hooks).length > 1) return removeValue(edited, path);
    if (groups.length > 1 || event in asObject(kept)) return removeValue(edited, path.slice(0, 3));
    return removeValue(edited, path.slice(0, Object.keys(section).length > 1 || kept ? 2 : 1));
  }, text);
}

/** The entries as a settings file of their own. */
export function asSettings(entries: HookEntry[]): string {
  return addEntries("", entries);
}
