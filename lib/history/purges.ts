/** What was purged, as fingerprints, so that neither a hook nor a scan puts it back into a history. */

import { REDACTED } from "../secrets/redact.ts";
import { readText, replaceFile } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { asObjects, parseJson } from "../support/json.ts";
import { join } from "../support/paths.ts";
import { makePrivateFolder, PRIVATE_FILE, stateFolder } from "../support/user_folders.ts";
import type { HistoryEvent } from "./events.ts";

export interface Purge {
  /** Unix seconds. Its words are masked only in what happened until then. */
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

export function readPurges(): Purge[] {
  return asObjects(parseJson(readText(purgesPath()) ?? "")) as unknown as Purge[];
}

export function addPurge(signatures: string[], words: string[]): void {
  const purge = { time: Date.now() / 1000, signatures, words: words.map(fingerprint) };
  makePrivateFolder(stateFolder());
  replaceFile(purgesPath(), JSON.stringify([...readPurges(), purge]), PRIVATE_FILE);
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
  const signatures = new Set<string | undefined>(purges.flatMap(({ signatures }) => signatures));
  return entries.filter((entry) => !("signature" in entry && signatures.has(entry.signature))).map(
    (entry) => {
      const later = purges.filter(({ time }) => time >= entry.time);
      const mask = (text: unknown): string => withoutPurgedWords(String(text), later);
      const masked = Object.entries(entry).filter(([name]) => TEXTS.includes(name))
        .map((
          [name, value],
        ) => [name, Array.isArray(value) ? value.map(mask) : value && mask(value)]);

      const rule = "rule" in entry ? JSON.stringify(entry.rule) : undefined;
      return {
        ...entry,
        ...Object.fromEntries(masked),

        ...rule && withoutPurgedWords(rule, later) !== rule ? { rule: undefined } : {},
      };
    },
  );
}
