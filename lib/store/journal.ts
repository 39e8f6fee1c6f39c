/** A private record of each line that this clone wrote to a store, like git's reflog. */

import { appendFileSync } from "node:fs";
import type { Lesson } from "../lesson/lesson.ts";
import { readText, replaceFile } from "../support/files.ts";
import { asObject, asString, type JsonObject, parseJson } from "../support/json.ts";
import { dirname } from "../support/paths.ts";
import { nowInSeconds } from "../support/time.ts";
import { makePrivateFolder, PRIVATE_FILE } from "../support/user_folders.ts";
import { appendLinesTo, RETIRED } from "./files.ts";
import { joinLines } from "./lines.ts";
import { withLockOn } from "./lock.ts";
import { readRecordOfLine } from "./retirements.ts";
import { journalOf, type Store } from "./store.ts";

export interface JournalEntry {
  /** The store's file that the line belongs in. */
  file: string;
  line: string;
  id: string;
  /** The checkout that it was written in. */
  root: string;
  /** Unix seconds. Releases before 0.4.0 stored none. */
  time?: number;
  /** It comes from private beads, and goes into no file of the store. */
  isPrivate?: boolean;
  /** We put it off while git was busy, so the next write appends it. */
  isWaiting?: boolean;
  /** The user has heard that git discarded it. */
  isNamed?: boolean;
}

/** Entries move to the second part once a commit has their lesson, so the first stays small. */
export type JournalPart = "uncommitted" | "committed";
const PARTS: JournalPart[] = ["committed", "uncommitted"];

function partPath(journal: string, part: JournalPart): string {
  return part === "committed" ? `${journal}.committed` : journal;
}

/** Earlier releases did not mark what waited. A plain `forget` is the one thing that is safe to land unasked. */
function toEntry(stored: JsonObject): JournalEntry[] {
  const line = asString(stored.line);
  const isEarlierForget = stored.file === RETIRED && !stored.time && !stored.commits &&
    !stored.isPrivate && !line.includes('"replaced_by"');
  return line ? [{ isWaiting: isEarlierForget || undefined, ...stored } as JournalEntry] : [];
}

/** Oldest first. */
export function readJournal(store: Store, parts = PARTS): JournalEntry[] {
  const journal = journalOf(store);
  return parts.flatMap((part) => (journal && readText(partPath(journal, part)))?.split("\n") ?? [])
    .flatMap((line) => toEntry(asObject(parseJson(line))));
}

export function latestEntries(entries: JournalEntry[]): JournalEntry[] {
  return [...new Map(entries.map((entry) => [entry.id, entry])).values()];
}

export function lessonOfEntry({ line }: JournalEntry): Lesson | undefined {
  return readRecordOfLine(Buffer.from(line))?.lesson;
}

export function withJournalLock<T>(journal: string, write: () => T): T {
  makePrivateFolder(dirname(journal));
  return withLockOn(dirname(journal), write);
}

function linesOf(entries: JournalEntry[]): Buffer[] {
  return entries.map((entry) => Buffer.from(JSON.stringify(entry)));
}

function appendEntries(path: string, entries: JournalEntry[]): void {
  appendFileSync(path, "", PRIVATE_FILE);
  appendLinesTo(path, linesOf(entries));
}

function replaceEntries(path: string, entries: JournalEntry[]): void {
  replaceFile(path, joinLines(linesOf(entries)), PRIVATE_FILE);
}

/** False outside git, and where a sandbox closes git's folder. */
export function addToJournal(
  store: Store,
  file: string,
  lines: Buffer[],
  marks: Pick<JournalEntry, "isWaiting" | "time"> = {},
): boolean {
  const journal = journalOf(store);
  if (!journal) return false;
  const entries = lines.map((line): JournalEntry => {
    const { id = "", lesson } = readRecordOfLine(line) ?? {};
    const isPrivate = lesson?.isPrivate || undefined;
    return {
      file,
      id,
      root: store.root,
      time: nowInSeconds(),
      isPrivate,
      ...marks,
      line: line.toString().trim(),
    };
  });
  try {
    withJournalLock(journal, () => appendEntries(journal, entries));
    return true;
  } catch {
    return false;
  }
}

type EntryChange = (entry: JournalEntry) => JournalEntry | undefined;

/** Replaces each entry by what `change` gives for it. Throws where the journal cannot be written. */
export function rewriteJournal(store: Store, change: EntryChange): void {
  const journal = journalOf(store);
  for (const part of PARTS) {
    const read = (): JournalEntry[] => readJournal(store, [part]);
    if (!journal || read().every((entry) => change(entry) === entry)) continue;
    withJournalLock(
      journal,
      () => replaceEntries(partPath(journal, part), read().flatMap((entry) => change(entry) ?? [])),
    );
  }
}

/** For a change that does no harm if it is left undone. */
export function rewriteJournalIfPossible(store: Store, change: EntryChange): void {
  try {
    rewriteJournal(store, change);
  } catch { /* A sandbox may close git's folder. */ }
}

/** Moves these entries to the committed part. Throws where the journal cannot be written. */
export function markCommitted(
  store: Store,
  journal: string,
  isCommitted: (entry: JournalEntry) => boolean,
): void {
  withJournalLock(journal, () => {
    const entries = readJournal(store, ["uncommitted"]);
    appendEntries(partPath(journal, "committed"), entries.filter(isCommitted));
    replaceEntries(journal, entries.filter((entry) => !isCommitted(entry)));
  });
}
