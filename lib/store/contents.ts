/** Reads a store: its files alone, which every clone shares, or with what only this machine has. */

import type { Lesson } from "../lesson/lesson.ts";
import { ACTIVE, ARCHIVE, type FileReader, readStoreFile, RETIRED, sharedFiles } from "./files.ts";
import { candidateLines, lessonsLike } from "./find_lines.ts";
import { type Contents, fold } from "./fold.ts";
import { type JournalEntry, lessonOfEntry, readJournal } from "./journal.ts";
import { readLessonFiles } from "./lesson_files.ts";
import { followedBy, joinLines, linesContaining } from "./lines.ts";
import { lessonIn, linesIn, readLine, readLines, type StoreLine } from "./parse_line.ts";
import { readRetirements, type Retirement } from "./retirements.ts";
import type { Store } from "./store.ts";
import { localEntries } from "./unshared.ts";

function linesFor(name: string, entries: JournalEntry[]): Buffer {
  return joinLines(
    entries.filter(({ file }) => file === name).map(({ line }) => Buffer.from(line)),
  );
}

/** The lines that the journal adds to one of the store's files. */
export function journalLines(store: Store, name: string): Buffer {
  const { waiting, unshared } = localEntries(store);
  return linesFor(name, [...unshared, ...waiting]);
}

/** The files, with all that only this machine has. This is what is recalled. */
export function localFiles(store: Store): FileReader {
  return (name) => followedBy(sharedFiles(store)(name), journalLines(store, name));
}

/** The files as they will be once the waiting writes have landed. This is what an import decides by. */
export function upcomingFiles(store: Store): FileReader {
  return (name) =>
    followedBy(sharedFiles(store)(name), linesFor(name, localEntries(store).waiting));
}

/** The lines in the order that `fold` takes them, one by one. */
export function* storeLines(read: FileReader): Generator<StoreLine> {
  // A rotation meanwhile can then only double a lesson.
  const active = read(ACTIVE);
  yield* linesIn(ARCHIVE, read(ARCHIVE));
  yield* linesIn(ACTIVE, active);
  yield* linesIn(RETIRED, read(RETIRED));
}

/** Each line with the file and the number that it really has, for telling a person where it is. */
export function* linesAsSaved(store: Store): Generator<StoreLine> {
  yield* storeLines((name) => readStoreFile(store, name));
  for (const [name, file] of readLessonFiles(store)) yield* linesIn(name, file);
}

export function readStore(store: Store, files = localFiles): Contents {
  return fold(storeLines(files(store)));
}

/** As a fold of all lines, but right only about rules and their lessons. Few other lines are parsed. */
export function foldRules(read: FileReader): Contents {
  const ruledLines: FileReader = (name) =>
    name === RETIRED
      ? read(name)
      : joinLines([...linesContaining(read(name), '"rules')].map(({ bytes }) => bytes));
  const contents = fold(storeLines(ruledLines));
  const lacksHeir = contents.rules.keys().some((id) =>
    !contents.lessons.has(id) && !contents.retirements.has(id)
  );
  return lacksHeir ? fold(storeLines(read)) : contents;
}

export function retirementsOf(store: Store): Map<string, Retirement> {
  return readRetirements(localFiles(store)(RETIRED));
}

/** As `lessonsLike`, with those that only the journal has. */
export function localLessonsLike(store: Store, contents: string[], keys: string[] = []): Lesson[] {
  const own = candidateLines(journalLines(store, ACTIVE), contents, keys).flatMap(({ bytes }) =>
    lessonIn(readLine(bytes)) ?? []
  );
  return [...lessonsLike(store, contents, keys), ...own];
}

/** A retired lesson's text. A record that withholds it leaves the journal, or a line that a merge brought. */
export function retiredLesson(store: Store, retirement: Retirement): Lesson | undefined {
  const { id, lesson, isWithheld } = retirement;
  if (!isWithheld) return lesson;
  return readJournal(store).filter((entry) => entry.id === id).map(lessonOfEntry).findLast(
    Boolean,
  ) ??
    lessonsLike(store, [""]).findLast((other) => other.id === id);
}

export function lessonsSince(store: Store, time: number): Lesson[] {
  return readLines(ACTIVE, localFiles(store)(ACTIVE)).flatMap(({ lesson }) =>
    lesson && lesson.ts >= time ? lesson : []
  );
}
