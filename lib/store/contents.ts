import type { Lesson } from "../lesson/lesson.ts";
import { copiedLines } from "./copy/entries.ts";
import { ACTIVE, ARCHIVE, readStoreFile, RETIRED, type Store } from "./files.ts";
import { splitLines } from "./lines.ts";
import { faultIn, lessonIn, type Reading, readLine } from "./parse_line.ts";
import { isRetired, type Standing, standingsOf } from "./standings.ts";

export interface Line {
  file: string;
  /** From 1. */
  number: number;
  bytes: Buffer;
  reading: Reading;
  lesson?: Lesson;
  /** Why the line cannot be used. */
  fault?: string;
}

export interface Contents {
  /** Each lesson that is not retired, once, oldest first. */
  lessons: Lesson[];
  standings: Map<string, Standing>;
  /** The archive's lines, then the active file's, then the retired file's. */
  lines: Line[];
}

export function* linesIn(file: string, content: Buffer): Generator<Line> {
  let number = 0;
  for (const { bytes } of splitLines(content)) {
    const reading = readLine(bytes);
    const lesson = lessonIn(reading);
    yield { file, number: ++number, bytes, reading, lesson, fault: faultIn(reading, lesson) };
  }
}

export function readLines(file: string, content: Buffer): Line[] {
  return [...linesIn(file, content)];
}

/** The store's lines one by one, oldest first, for a reader that need not keep them all. */
export function* storeLines(store: Store): Generator<Line> {
  const active = readStoreFile(store, ACTIVE);
  yield* linesIn(ARCHIVE, readStoreFile(store, ARCHIVE));
  yield* linesIn(ACTIVE, active);
  yield* linesIn(RETIRED, readStoreFile(store, RETIRED));
}

/** Each of these lessons that is not retired, once. */
export function liveAmong(
  lines: { lesson?: Lesson }[],
  standings: Map<string, Standing>,
): Lesson[] {
  const lessons = new Map<string, Lesson>();
  // A merge can drop a restored lesson's line, so its record in the retired file counts too.
  for (const { lesson } of [...lines, ...standings.values()]) {
    if (lesson && !lessons.has(lesson.id) && !isRetired(standings.get(lesson.id))) {
      lessons.set(lesson.id, lesson);
    }
  }
  return [...lessons.values()];
}

/** The whole store. Its lessons and standings include the safety copy's. */
export function readStore(store: Store): Contents {
  const active = readLines(ACTIVE, readStoreFile(store, ACTIVE));
  const archive = readLines(ARCHIVE, readStoreFile(store, ARCHIVE));
  const retired = readLines(RETIRED, readStoreFile(store, RETIRED));
  const copied = readLines(ACTIVE, copiedLines(store, ACTIVE));
  const standings = standingsOf(store);
  const lessons = liveAmong([...archive, ...active, ...copied], standings);
  return { lessons, standings, lines: [...archive, ...active, ...retired] };
}
