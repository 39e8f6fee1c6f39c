/** Reads a store: its files alone, which every clone shares, or with what only this machine has. */

import type { Lesson } from "../lesson/lesson.ts";
import { ACTIVE, ARCHIVE, readStoreFile, RETIRED } from "./files.ts";
import { candidateLines, lessonsLike } from "./find_lines.ts";
import { type Contents, fold } from "./fold.ts";
import { joinLines, linesContaining } from "./lines.ts";
import { lessonIn, linesIn, readLine, readLines, type StoreLine } from "./parse_line.ts";
import { readRetirements, type Retirement } from "./retirements.ts";
import type { Store } from "./store.ts";
import { localEntries } from "./unshared.ts";

/** Gives the bytes of one of a store's files. */
export type FileReader = (name: string) => Buffer;

export function sharedFiles(store: Store): FileReader {
  return (name) => readStoreFile(store, name);
}

/** The lines that the journal adds to one of the store's files. */
export function journalLines(store: Store, name: string): Buffer {
  const { waiting, unshared } = localEntries(store);
  return Buffer.from(
    [...unshared, ...waiting].filter(({ file }) => file === name).map(({ line }) => `\n${line}`)
      .join(""),
  );
}

export function localFiles(store: Store): FileReader {
  return (name) => {
    const [file, added] = [readStoreFile(store, name), journalLines(store, name)];
    return added.length > 0 ? Buffer.concat([file, added]) : file;
  };
}

/** The lines in the order that `fold` takes them, one by one. */
export function* storeLines(read: FileReader): Generator<StoreLine> {
  // A rotation meanwhile can then only double a lesson.
  const active = read(ACTIVE);
  yield* linesIn(ARCHIVE, read(ARCHIVE));
  yield* linesIn(ACTIVE, active);
  yield* linesIn(RETIRED, read(RETIRED));
}

export function readStore(store: Store): Contents {
  return fold(storeLines(localFiles(store)));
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

export function lessonsSince(store: Store, time: number): Lesson[] {
  return readLines(ACTIVE, localFiles(store)(ACTIVE)).flatMap(({ lesson }) =>
    lesson && lesson.ts >= time ? lesson : []
  );
}
