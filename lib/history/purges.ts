/** What was purged, as fingerprints, so that a scan does not put it back into the history. */

import { privateName } from "../project/past_folders.ts";
import { REDACTED } from "../secrets/redact.ts";
import { readText, replaceFile } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { asObjects, parseJson } from "../support/json.ts";
import { join } from "../support/paths.ts";
import { makePrivateFolder, PRIVATE_FILE, stateFolder } from "../support/user_folders.ts";
import type { HistoryEvent } from "./events.ts";

export interface Purge {
  /** The private name of the project that it holds in. Release 0.4.0 stored none, and those hold in all. */
  project?: string;
  /** Unix seconds. It holds only for what happened until then. */
  time: number;
  signatures: string[];
  words: string[];
}

const WORD = /[\p{L}\p{N}]{4,}/gu;

function purgesPath(): string {
  return join(stateFolder(), "purges.json");
}

export function wordsToPurge(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

function allPurges(): Purge[] {
  return asObjects(parseJson(readText(purgesPath()) ?? "")) as unknown as Purge[];
}

export function readPurges(root: string): Purge[] {
  return allPurges().filter(({ project }) =>
    project === undefined || project === privateName(root)
  );
}

export function addPurge(root: string, signatures: string[], words: string[]): void {
  const purge = {
    project: privateName(root),
    time: Date.now() / 1000,
    signatures,
    words: words.map(fingerprint),
  };
  makePrivateFolder(stateFolder());
  replaceFile(purgesPath(), JSON.stringify([...allPurges(), purge]), PRIVATE_FILE);
}

export function withoutPurgedWords(text: string, purges: Purge[]): string {
  return text.replace(
    WORD,
    (word) =>
      purges.some(({ words }) => words.includes(fingerprint(word.toLowerCase()))) ? REDACTED : word,
  );
}

/** The fields that hold what a program or a person wrote, also in the events of earlier releases. */
const TEXTS = [
  "error",
  "command",
  "failed",
  "change",
  "branch",
  "cause",
  "detail",
  "steps",
  "words",
  "rules",
];

/** The entries without the purged errors, and with the purged words masked in all others. */
export function withoutPurged(entries: HistoryEvent[], purges: Purge[]): HistoryEvent[] {
  if (purges.length === 0) return entries;
  return entries.flatMap((entry) => {
    const later = purges.filter(({ time }) => time >= entry.time);
    if (
      "signature" in entry &&
      later.some(({ signatures }) => signatures.includes(entry.signature ?? ""))
    ) return [];
    const mask = (text: unknown): string => withoutPurgedWords(String(text), later);
    const masked = Object.entries(entry).filter(([name]) => TEXTS.includes(name))
      .map((
        [name, value],
      ) => [name, Array.isArray(value) ? value.map(mask) : value && mask(value)]);
    const rule = "rule" in entry ? JSON.stringify(entry.rule) : undefined;
    return {
      ...entry,
      ...Object.fromEntries(masked),
      ...rule && mask(rule) !== rule ? { rule: undefined } : {},
    };
  });
}
