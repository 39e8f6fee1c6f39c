/** What the journal has and the store's files lack. */

import { existsSync, statSync } from "node:fs";
import type { Lesson } from "../lesson/lesson.ts";
import { isEditOf } from "../lesson/likeness.ts";
import { LONG_WAIT } from "../project/base_commit.ts";
import { repositoryStamp } from "../project/git_state.ts";
import { hasFilePerLesson } from "../project/project.ts";
import { readCache, readCached, setCached, writeCache } from "../support/cache.ts";
import { stampOf } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { commitTimes, localCommits, REACHABLE_COMMITS } from "./commits.ts";
import {
  ACTIVE,
  ARCHIVE,
  KNOWLEDGE_FILES,
  pathIn,
  RETIRED,
  sharedFiles,
  storeSize,
  storeStamp,
} from "./files.ts";
import { idsInFiles } from "./find_lines.ts";
import {
  addToJournal,
  type JournalEntry,
  latestEntries,
  lessonOfEntry,
  markCommitted,
  readJournal,
  rewriteJournalIfPossible,
} from "./journal.ts";
import { listLessonFiles } from "./lesson_files.ts";
import { linesContaining, sizeOfLines } from "./lines.ts";
import { lessonIn, readLine, readLines } from "./parse_line.ts";
import { readRecordOfLine } from "./retirements.ts";
import { journalOf, type Store, storeOf } from "./store.ts";

/** Nearly always the first file has them all, and no other is read. */
function withoutExactLines(store: Store, entries: JournalEntry[]): JournalEntry[] {
  return [ACTIVE, RETIRED, ARCHIVE].reduce((left, name) => {
    if (left.length === 0) return left;
    const existing = new Set(sharedFiles(store)(name).toString().split("\n"));
    return left.filter(({ line }) => !existing.has(line));
  }, entries);
}

/** The ids of those lessons that a person has reworded in the file. What hardwon wrote is no edit. */
function editedByHand(store: Store, lessons: Lesson[]): Set<string> {
  const files = [ACTIVE, ARCHIVE].map(sharedFiles(store));
  const written = new Set(readJournal(store).map(({ id }) => id));
  const edited = [...Map.groupBy(lessons, ({ ts }) => ts)].flatMap(([ts, own]) => {
    const others = files.flatMap((file) => ts ? [...linesContaining(file, String(ts))] : [])
      .flatMap(({ bytes }) => lessonIn(readLine(bytes)) ?? []).filter(({ id }) => !written.has(id));
    return own.filter((lesson) => others.some((other) => isEditOf(lesson, other)));
  });
  return new Set(edited.map(({ id }) => id));
}

/** The latest entry of each lesson of which the files have neither the id nor an edit. */
export function absentFromFiles(store: Store, entries: JournalEntry[]): JournalEntry[] {
  const suspects = withoutExactLines(store, latestEntries(entries));
  const lessons = suspects.flatMap((entry) => lessonOfEntry(entry) ?? []);
  if (lessons.length === 0) return [];
  const existing = idsInFiles(store, lessons);
  const missing = lessons.filter(({ id }) => !existing.has(id));
  const edited = missing.length > 0 ? editedByHand(store, missing) : new Set();
  // The journal's line may hold the very words that the person took out.
  if (edited.size > 0) {
    rewriteJournalIfPossible(store, (entry) => edited.has(entry.id) ? undefined : entry);
  }
  const absent = new Set(missing.map(({ id }) => id)).difference(edited);
  return suspects.filter(({ id }) => absent.has(id));
}

function earliestTime(entries: JournalEntry[]): number {
  return entries.reduce((earliest, { time = 0 }) => Math.min(earliest, time), Infinity);
}

/**
 * Notes which of the journal's lessons a commit has held since they were written, and returns their
 * ids. Each commit is read once. Undefined where git gives no answer.
 */
export function noteCommits(store: Store): Set<string> | undefined {
  const journal = journalOf(store);
  const stamp = repositoryStamp(store.root);
  const [seenAt, ...seen] = readCache(`${journal}.seen`)?.toString().split("\n") ?? [];
  if (!journal || !existsSync(journal) || seenAt === stamp) return new Set();
  const isOpen = ({ isPrivate, isWaiting }: JournalEntry): boolean => !isPrivate && !isWaiting;
  const open = readJournal(store, ["uncommitted"]).filter(isOpen);
  const commits = open.length > 0 ? localCommits(store, earliestTime(open)) : [];
  const input = [...new Set(commits).difference(new Set(seen))].join("\n");
  const times = input ? commitTimes(store, ["--no-walk", "--stdin"], 0, { input }) : new Map();
  if (!commits || !times) return undefined;
  const isCommitted = (entry: JournalEntry): boolean =>
    isOpen(entry) && (times.get(entry.id) ?? -1) >= (entry.time ?? 0);
  try {
    if (open.some(isCommitted)) markCommitted(store, journal, isCommitted);
    writeCache(`${journal}.seen`, [stamp, ...commits].join("\n"));
  } catch { /* A sandbox may close git's folder, and then git is asked again. */ }
  return new Set(latestEntries(open).filter(isCommitted).map(({ id }) => id));
}

export interface LocalEntries {
  /** The writes that were put off in this checkout, or in one that is gone. */
  waiting: JournalEntry[];
  /** The lessons that the files lack, and that no commit ever held. */
  unshared: JournalEntry[];
}

function compareWithFiles(store: Store, entries: JournalEntry[]): LocalEntries {
  const waiting = entries.filter(({ isWaiting, root }) =>
    isWaiting && (root === store.root || !existsSync(root))
  );
  const ids = new Set(waiting.filter(({ file }) => file === ACTIVE).map(({ id }) => id));
  return { waiting, unshared: absentFromFiles(store, entries.filter(({ id }) => !ids.has(id))) };
}

let last: { stamp: string; entries: LocalEntries } | undefined;

function cacheKey(store: Store, journal: string): [name: string, stamp: string] {
  return [`${fingerprint(store.root)}.unshared.json`, `${storeStamp(store)} ${stampOf(journal)}`];
}

/** What this machine has besides the store's files. Git is asked only where the files lack something. */
export function localEntries(store: Store): LocalEntries {
  const journal = journalOf(store);
  if (!journal || !existsSync(journal)) return { waiting: [], unshared: [] };
  const [name, stamp] = cacheKey(store, journal);
  if (last?.stamp === stamp) return last.entries;
  const known = readCached<LocalEntries>(name, stamp);
  const { waiting, unshared } = known ??
    compareWithFiles(store, readJournal(store, ["uncommitted"]));
  // A slow reader must not replace what a writer has cached since.
  if (!known && cacheKey(store, journal)[1] === stamp) {
    setCached(name, stamp, { waiting, unshared });
  }
  const committed = unshared.length > 0 ? noteCommits(store) : undefined;
  last = {
    stamp,
    entries: {
      waiting,
      unshared: unshared.filter(({ id, isPrivate }) => isPrivate || committed?.has(id) === false),
    },
  };
  return last.entries;
}

/**
 * Runs an append of the same lines to the journal and to a file. What else the files lack of the
 * journal stays as it was, so a long journal need not be read again after each write.
 */
export function appendKeepingCache(
  store: Store,
  name: string,
  lines: Buffer[],
  append: () => void,
): void {
  const journal = journalOf(store);
  const known = journal && readCached<LocalEntries>(...cacheKey(store, journal));
  if (!known) return append();
  const target = hasFilePerLesson(store.folder) ? undefined : name;
  const otherFiles = (): string =>
    KNOWLEDGE_FILES.filter((file) => file !== target).map((file) => stampOf(pathIn(store, file)))
      .join();
  const inodeOfTarget = (): number | undefined =>
    target ? statSync(pathIn(store, target), { throwIfNoEntry: false })?.ino : undefined;
  const [others, inode, size] = [otherFiles(), inodeOfTarget(), storeSize(store)];
  const { versions } = listLessonFiles(store);
  append();
  // Taken before the check, so that a change by another program after it makes the cache stale.
  const key = cacheKey(store, journal);
  const isOnlyChange = otherFiles() === others && inodeOfTarget() === inode &&
    storeSize(store) === size + sizeOfLines(lines) &&
    versions.entries().every(([entry, version]) =>
      listLessonFiles(store).versions.get(entry) === version
    );
  const ids = new Set(lines.map((line) => readRecordOfLine(line)?.id));
  const touchesCached = [...known.waiting, ...known.unshared].some(({ id }) => ids.has(id));
  if (isOnlyChange && !touchesCached) setCached(...key, known);
}

export function isUnshared(store: Store, id: string): boolean {
  return localEntries(store).unshared.some((entry) => entry.id === id);
}

/** The unshared lessons that no worktree's file has either, and that were not kept private. */
export function discardedEntries(store: Store): JournalEntry[] {
  const { unshared } = localEntries(store);
  const candidates = unshared.filter(({ file, isPrivate, isWaiting }) =>
    file === ACTIVE && !isPrivate && !isWaiting
  );
  return [...Map.groupBy(candidates, ({ root }) => root)].flatMap(([root, own]) =>
    root === store.root ? own : withoutExactLines(storeOf({ root, checkout: root }), own)
  );
}

/** The discarded lessons that the user has not heard of yet. Each is given only once. */
export function takeUnreported(store: Store): Lesson[] {
  const unnamed = discardedEntries(store).filter(({ isNamed }) => !isNamed);
  const lines = new Set(unnamed.map(({ line }) => line));
  if (lines.size > 0) {
    rewriteJournalIfPossible(
      store,
      (entry) => lines.has(entry.line) ? { ...entry, isNamed: true } : entry,
    );
  }
  return unnamed.flatMap((entry) => lessonOfEntry(entry) ?? []);
}

/** The lessons that only a commit held which no branch or tag has any more. */
export function droppedWithCommits(store: Store): Lesson[] {
  noteCommits(store);
  const absent = absentFromFiles(store, readJournal(store))
    .filter(({ file, id, isWaiting }) => file === ACTIVE && !isWaiting && !isUnshared(store, id));
  const reachable = absent.length > 0
    ? commitTimes(store, REACHABLE_COMMITS, earliestTime(absent), LONG_WAIT)
    : undefined;
  return absent.filter(({ id }) => reachable?.has(id) === false).flatMap((entry) =>
    lessonOfEntry(entry) ?? []
  );
}

/** Copies the lessons since a time into the journal, which a sandboxed command could not do itself. */
export function journalRecentLessons(store: Store, since: number): void {
  const recent = readLines(ACTIVE, sharedFiles(store)(ACTIVE)).filter(({ lesson }) =>
    lesson && lesson.ts >= since
  );
  const known = new Set(recent.length > 0 ? readJournal(store).map(({ id }) => id) : []);
  const fresh = recent.filter(({ lesson }) => lesson && !known.has(lesson.id));
  if (fresh.length > 0 && journalOf(store)) {
    addToJournal(store, ACTIVE, fresh.map(({ bytes }) => bytes), { time: Math.floor(since) });
    // A commit that was read already may hold them.
    writeCache(`${journalOf(store)}.seen`, "");
  }
}
