/** Changes to a store's lines in either layout. Call these only under the lock. */

import type { Lesson } from "../lesson/lesson.ts";
import { hasFilePerLesson } from "../project/project.ts";
import { ACTIVE, appendLines, ARCHIVE, compact, KNOWLEDGE_FILES, readStoreFile } from "./files.ts";
import { candidateLines } from "./find_lines.ts";
import { linesOfLessonFiles, type SortedLines } from "./lesson_files.ts";
import { lessonIn, readLine } from "./parse_line.ts";
import type { Store } from "./store.ts";
import { appendToLessonFiles, compactLessonFiles } from "./write_lesson_files.ts";

/** A lesson whose lines are wanted. Without its text, every line has to be read. */
export interface Wanted {
  id: string;
  lesson?: Lesson;
}

type LineChange = (found: Lesson, line: Buffer) => Buffer | undefined;

export function appendToStore(store: Store, name: string, lines: Buffer[]): void {
  if (lines.length === 0) return;
  if (hasFilePerLesson(store.folder)) appendToLessonFiles(store, lines);
  else appendLines(store, name, lines);
}

/** Has `compactFile` replace each line of these lessons in a file. Returns whether there was any. */
function changeLinesIn(
  file: Buffer,
  wanted: Wanted[],
  change: LineChange,
  compactFile: (keep: (line: Buffer) => Buffer | undefined) => void,
): boolean {
  if (wanted.length === 0) return false;
  const ids = new Set(wanted.map(({ id }) => id));
  const own = new Map(
    candidateLines(file, wanted.map(({ lesson }) => lesson?.content ?? "")).flatMap(({ bytes }) => {
      const found = lessonIn(readLine(bytes));
      return found && ids.has(found.id) ? [[String(bytes).trim(), found] as const] : [];
    }),
  );
  if (own.size === 0) return false;
  compactFile((line) => {
    const found = own.get(String(line).trim());
    return found ? change(found, line) : line;
  });
  return true;
}

function changeKnowledgeFile(
  store: Store,
  name: string,
  wanted: Wanted[],
  change: LineChange,
): boolean {
  return changeLinesIn(
    readStoreFile(store, name),
    wanted,
    change,
    (keep) => compact(store, name, keep),
  );
}

function changeLessonFiles(
  store: Store,
  part: keyof SortedLines,
  wanted: Wanted[],
  change: LineChange,
): boolean {
  return changeLinesIn(
    linesOfLessonFiles(store)[part],
    wanted,
    change,
    (keep) => compactLessonFiles(store, keep),
  );
}

/**
 * Replaces each line of these lessons, and returns whether there was any. With a file for each lesson,
 * the three files are left alone, since a change to them would conflict with other branches.
 */
export function changeLessonLines(store: Store, wanted: Wanted[], change: LineChange): boolean {
  if (hasFilePerLesson(store.folder)) return changeLessonFiles(store, "lessons", wanted, change);
  return [ARCHIVE, ACTIVE].filter((name) => changeKnowledgeFile(store, name, wanted, change))
    .length > 0;
}

/** Removes the text of these lessons from every file, records included. */
export function eraseLessons(store: Store, wanted: Wanted[]): void {
  const drop = (): undefined => undefined;
  for (const name of KNOWLEDGE_FILES) changeKnowledgeFile(store, name, wanted, drop);
  changeLessonFiles(store, "lessons", wanted, drop);
  changeLessonFiles(store, "records", wanted, drop);
}
