import type { Lesson } from "../lesson/lesson.ts";
import { ACTIVE, ARCHIVE, readStoreFile, RETIRED, type Store } from "./files.ts";
import { splitLines } from "./lines.ts";
import { lessonIn, problemIn, type Reading, readLine } from "./parse_line.ts";
import { isRetired, readRetirements, type Retirement } from "./retirements.ts";
import { sourcesOf } from "./sources.ts";

export interface Line {
  file: string;
  /** From 1. */
  number: number;
  bytes: Buffer;
  reading: Reading;
  lesson?: Lesson;
  /** Why the line cannot be used. */
  problem?: string;
}

export interface Contents {
  /** Each lesson that is not retired, once, oldest first. */
  lessons: Lesson[];
  retirements: Map<string, Retirement>;
  /** The ids of those in the archive. */
  archived: Set<string>;
  unreadable: number;
}

export function* linesIn(file: string, content: Buffer): Generator<Line> {
  let number = 0;
  for (const { bytes } of splitLines(content)) {
    const reading = readLine(bytes);
    const lesson = lessonIn(reading);
    yield { file, number: ++number, bytes, reading, lesson, problem: problemIn(reading, lesson) };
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
  found: Lesson[],
  retirements: Map<string, Retirement>,
): Lesson[] {
  const lessons = new Map<string, Lesson>();
  // A merge can drop a restored lesson's line, so its record in the retired file counts too.
  for (const lesson of [...found, ...retirements.values().map(({ lesson }) => lesson)]) {
    if (lesson && !lessons.has(lesson.id) && !isRetired(retirements.get(lesson.id))) {
      lessons.set(lesson.id, lesson);
    }
  }
  return [...lessons.values()];
}

/** The store's live lessons, oldest first, and how many of its lines cannot be read. */
export function readStore(store: Store): Contents {
  const [active, archive, retired, copy] = sourcesOf(store).map((source) => source.read());
  const retirements = readRetirements(retired ?? Buffer.alloc(0));
  const contents: Contents = { lessons: [], retirements, archived: new Set(), unreadable: 0 };
  const found: Lesson[] = [];
  for (const file of [archive, active, retired, copy].filter((file) => file !== undefined)) {
    for (const { lesson, problem } of linesIn("", file)) {
      if (problem) contents.unreadable++;
      if (lesson && file !== retired) found.push(lesson);
      if (lesson && file === archive) contents.archived.add(lesson.id);
    }
  }
  return { ...contents, lessons: liveAmong(found, retirements) };
}
