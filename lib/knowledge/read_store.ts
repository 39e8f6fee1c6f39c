import type { Lesson } from "./lesson.ts";
import { splitLines } from "./lines.ts";
import { faultIn, lessonIn, type Reading, readLine } from "./reading.ts";
import { isRetired, readStandings, type Standing } from "./retirement.ts";
import { ACTIVE, ARCHIVE, readStoreFile, RETIRED, type Store } from "./store_files.ts";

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

export function readLines(file: string, content: Buffer): Line[] {
  return Array.from(splitLines(content), ({ bytes }, index) => {
    const reading = readLine(bytes), lesson = lessonIn(reading);
    return { file, number: index + 1, bytes, reading, lesson, fault: faultIn(reading, lesson) };
  });
}

/** The whole store, read from its files. */
export function readStore(store: Store): Contents {
  const active = readLines(ACTIVE, readStoreFile(store, ACTIVE));
  const archive = readLines(ARCHIVE, readStoreFile(store, ARCHIVE));
  const retired = readStoreFile(store, RETIRED);
  const standings = readStandings(retired);
  const lessons = new Map<string, Lesson>();
  // A merge can drop a restored lesson's line, so its record in the retired file counts too.
  for (const { lesson } of [...archive, ...active, ...standings.values()]) {
    if (lesson && !lessons.has(lesson.id) && !isRetired(standings.get(lesson.id))) {
      lessons.set(lesson.id, lesson);
    }
  }
  const lines = [...archive, ...active, ...readLines(RETIRED, retired)];
  return { lessons: [...lessons.values()], standings, lines };
}

/** The id, of a live or a retired lesson, that starts with the prefix. Throws unless there is one. */
export function resolveId(contents: Contents, prefix: string): string {
  const known = new Set([...contents.lessons.map(({ id }) => id), ...contents.standings.keys()]);
  const wanted = prefix.trim().toLowerCase();
  const [id, ...others] = [...known].filter((candidate) => wanted && candidate.startsWith(wanted));
  if (id === undefined) {
    throw new Error(`no lesson has the id "${prefix}". Find ids with: hardwon recall --json WORDS`);
  }
  if (others.length > 0) {
    const some = [id, ...others.slice(0, 4)].join(", ");
    throw new Error(`"${prefix}" starts ${others.length + 1} ids (${some}). Give more of the id.`);
  }
  return id;
}

export function lessonWithId(contents: Contents, id: string): Lesson | undefined {
  return contents.lessons.find((lesson) => lesson.id === id) ?? contents.standings.get(id)?.lesson;
}
