/**
 * Moves old lessons to the archive. Git may take either file back at any time, so a committed store
 * rotates in two steps: the archive gets a marked copy, and once a commit has that, the line moves.
 * Since the second step changes both files, reverting or picking either commit alone loses nothing.
 */

import { runGit } from "../project/git.ts";
import { hasFilePerLesson } from "../project/project.ts";
import { findProgram } from "../support/programs.ts";
import { fileAt } from "./commits.ts";
import {
  ACTIVE,
  appendLines,
  ARCHIVE,
  compact,
  pathIn,
  readStoreFile,
  sharedFiles,
} from "./files.ts";
import { joinLines, linesContaining, splitLines } from "./lines.ts";
import { lessonIn, linesIn, readLine, readLines, type StoreLine } from "./parse_line.ts";
import { repositoryOf, type Store } from "./store.ts";

export interface Rotation {
  rotateAbove: number;
  rotateOldest: number;
}

const MARK = '{"rotating":true,';

/** How many of `count` lessons move: whole batches until the rest fit, but never the newest. */
function surplus(count: number, { rotateAbove, rotateOldest }: Rotation): number {
  const batches = Math.ceil((count - rotateAbove) / rotateOldest);
  return Math.max(0, Math.min(batches * rotateOldest, count - 1));
}

export function isRotationDue(store: Store, { rotateAbove }: Rotation): boolean {
  return !hasFilePerLesson(store.folder) &&
    [...splitLines(readStoreFile(store, ACTIVE))].length > rotateAbove;
}

function markedLessons(store: Store): Map<string, string> {
  const lines = [...linesContaining(readStoreFile(store, ARCHIVE), MARK)];
  return new Map(lines.map(({ bytes }) => [String(bytes), lessonIn(readLine(bytes))?.id ?? ""]));
}

/** Puts each line in the place of its marked copy, and takes it out of the active file. */
function moveLines(store: Store, moving: StoreLine[]): void {
  const byId = Map.groupBy(moving, ({ lesson }) => lesson?.id);
  const marked = markedLessons(store);
  const moved = new Set<string>();
  compact(store, ARCHIVE, (line) => {
    const own = byId.get(marked.get(String(line)))?.map(({ bytes }) => bytes);
    for (const bytes of own ?? []) moved.add(String(bytes));
    return own ? joinLines(own) : line;
  });
  compact(store, ACTIVE, (line) => moved.has(String(line)) ? undefined : line);
}

/** Moves the oldest lessons to the archive if there are too many. Call it only under the lock. */
export function rotate(store: Store, rotation: Rotation): void {
  const lines = readLines(ACTIVE, readStoreFile(store, ACTIVE)).filter(({ lesson }) => lesson);
  const marked = new Set<string | undefined>(markedLessons(store).values());
  const { copied = [], others = [] } = Object.groupBy(
    lines,
    ({ lesson }) => marked.has(lesson?.id) ? "copied" : "others",
  );
  const committed = repositoryOf(store) && findProgram("git")
    ? fileAt(store, "HEAD", ACTIVE)
    : Buffer.alloc(0);
  const due = others.slice(0, surplus(others.length, rotation));
  if (committed?.length === 0) return rotateAtOnce(store, due, copied);
  const isArchiveCommitted = copied.length > 0 &&
    runGit(store.root, [
        "diff",
        "--quiet",
        "--no-ext-diff",
        "--no-textconv",
        "HEAD",
        "--",
        pathIn(store, ARCHIVE),
      ]).status === 0;
  if (isArchiveCommitted) moveLines(store, copied);
  appendLines(store, ARCHIVE, due.map(({ lesson }) => Buffer.from(MARK + lesson?.json.slice(1))));
}

/** Where no commit has the store, git cannot take one file back without the other. */
function rotateAtOnce(store: Store, due: StoreLine[], copied: StoreLine[]): void {
  moveLines(store, copied);
  const moving = new Set(due.map(({ bytes }) => String(bytes)));
  // A rotation that was killed halfway has left its lines at the end of the archive already.
  const last = [...splitLines(readStoreFile(store, ARCHIVE))].slice(-due.length - 1).map((
    { bytes },
  ) => String(bytes));
  appendLines(
    store,
    ARCHIVE,
    [...moving.difference(new Set(last))].map((line) => Buffer.from(line)),
  );
  compact(store, ACTIVE, (line) => moving.has(String(line)) ? undefined : line);
}

/** The ids of the marked copies whose line has left the active file, as by an edit between the two steps. */
export function orphanedCopies(store: Store): Set<string> {
  const ids = new Set(markedLessons(store).values());
  for (const { lesson } of ids.size > 0 ? linesIn(ACTIVE, sharedFiles(store)(ACTIVE)) : []) {
    ids.delete(lesson?.id ?? "");
  }
  return ids;
}

/** Makes an orphaned copy an ordinary archived lesson. Returns false for any other. Call it only under the lock. */
export function restoreRotated(store: Store, id: string): boolean {
  if (!orphanedCopies(store).has(id)) return false;
  const marked = markedLessons(store);
  compact(
    store,
    ARCHIVE,
    (line) => marked.get(String(line)) === id ? Buffer.from(String(line).replace(MARK, "{")) : line,
  );
  return true;
}
