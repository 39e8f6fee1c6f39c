import {
  closeSync,
  constants,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { waitForCheckout } from "../project/git_state.ts";
import { unlessMissing } from "../support/errors.ts";
import {
  piecesOfFile,
  readTail,
  replaceFile,
  sizeOf,
  stampOf,
  withOpenFile,
} from "../support/files.ts";
import { sum } from "../support/lists.ts";
import { join, withoutLinks } from "../support/paths.ts";
import { VERSION } from "../support/version.ts";
import { linesOfLessonFiles, listLessonFiles, type SortedLines } from "./lesson_files.ts";
import { followedBy, joinLines, NEWLINE, splitLines } from "./lines.ts";
import type { Store } from "./store.ts";

export const ACTIVE = "knowledge.jsonl";
export const ARCHIVE = "knowledge.archive.jsonl";
export const RETIRED = "knowledge.retired.jsonl";
export const UNREADABLE = "knowledge.unreadable.txt";
export const CHECKPOINT = "session-state.md";
/** Lavra's hooks keep every lesson's text in this database. */
export const LAVRA_INDEX = "knowledge.db";
export const LOCK = "hardwon.lock";

/**
 * The three files that every store has. A lesson moves only down this list, and is written to its new
 * file first, so a reader who follows the list needs no lock to see every lesson.
 */
export const KNOWLEDGE_FILES = [ACTIVE, ARCHIVE, RETIRED];
export const MAX_STORE_BYTES = 256 * 1024 * 1024;

/** Gives the bytes of one of the three files, with what belongs to it from elsewhere. */
export type FileReader = (name: string) => Buffer;

export function pathIn(store: Store, name: string): string {
  return withoutLinks(store.root, join(store.folder, name));
}

export function storeSize(store: Store): number {
  return sum(KNOWLEDGE_FILES.map((name) => sizeOf(pathIn(store, name)))) +
    listLessonFiles(store).size;
}

/** Refuses a store that is past the size limit, or would be with `extraBytes` more. */
export function checkSize(store: Store, extraBytes = 0): void {
  if (storeSize(store) + extraBytes > MAX_STORE_BYTES) {
    throw new Error(
      `the store in ${store.folder} is past the limit of 256 MB. ` +
        `Move old lines out of ${ARCHIVE}.`,
    );
  }
}

export function readStoreFile(store: Store, name: string): Buffer {
  checkSize(store);
  return unlessMissing(() => readFileSync(pathIn(store, name))) ?? Buffer.alloc(0);
}

/** Reads the lines of the lessons' own files as if they stood at the end of the three files. */
export function withLessonFiles(read: FileReader, lines: () => SortedLines): FileReader {
  return (name) =>
    name === ARCHIVE
      ? read(name)
      : followedBy(read(name), lines()[name === ACTIVE ? "lessons" : "records"]);
}

/** What every clone shares, in either layout. */
export function sharedFiles(store: Store): FileReader {
  return withLessonFiles((name) => readStoreFile(store, name), () => linesOfLessonFiles(store));
}

/** Every lesson's line that is no record, in pieces, so that a large file is never whole in memory. */
export function* lessonLinesInPieces(store: Store): Generator<Buffer> {
  checkSize(store);
  yield* piecesOfFile(pathIn(store, ACTIVE));
  yield* piecesOfFile(pathIn(store, ARCHIVE));
  yield linesOfLessonFiles(store).lessons;
}

/** Appends whole lines, durably. Call it only under the lock. */
export function appendLines(store: Store, name: string, lines: Buffer[]): void {
  if (lines.length === 0) return;
  const path = pathIn(store, name);
  // A file of ours in the moment that git has deleted it would make git fail, and hold one line.
  const file = unlessMissing(() => openSync(path, constants.O_RDWR | constants.O_APPEND));
  if (file === undefined) {
    waitForCheckout(store.root);
    return appendLinesTo(path, lines);
  }
  try {
    appendWhole(file, lines);
  } finally {
    closeSync(file);
  }
}

export function appendLinesTo(path: string, lines: Buffer[]): void {
  withOpenFile(path, "a+", (file) => appendWhole(file, lines));
}

function appendWhole(file: number, lines: Buffer[]): void {
  const { size } = fstatSync(file);
  // A torn last line is ended first, so that it cannot swallow ours.
  const isTorn = size > 0 && readTail(file, 1)[0] !== NEWLINE;
  try {
    writeFileSync(file, joinLines(isTorn ? [Buffer.alloc(0), ...lines] : lines));
    fsyncSync(file);
  } catch (error) {
    // A full disk takes part of a write.
    ftruncateSync(file, size);
    throw error;
  }
}

export function draftPath(store: Store): string {
  return join(store.folder, `${LOCK}.draft`);
}

export function changedMeanwhile(path: string): Error {
  return new Error(`another program changed ${path} just now. Try again.`);
}

function rewriteLines(store: Store, name: string, before: Buffer, lines: Buffer[]): void {
  const path = pathIn(store, name);
  const sizeOfAll = storeSize(store);
  replaceFile(path, joinLines(lines), {
    draft: draftPath(store),
    // Lavra's hooks and git do not take our lock.
    beforeSwap(): void {
      waitForCheckout(store.root);
      if (
        storeSize(store) !== sizeOfAll ||
        !readStoreFile(store, name).equals(before)
      ) throw changedMeanwhile(path);
    },
  });
}

/** Changes whenever one of the store's files does. */
export function storeStamp(store: Store): string {
  const stamps = KNOWLEDGE_FILES.map((name) => stampOf(`${store.folder}/${name}`));
  return [VERSION, store.folder, ...stamps, listLessonFiles(store).stamp].join(" ");
}

/** Keeps of a file's lines what `keep` gives for each, if that changes any. Call it only under the lock. */
export function compact(
  store: Store,
  name: string,
  keep: (line: Buffer) => Buffer | undefined,
): void {
  const before = readStoreFile(store, name);
  let isChanged = false;
  const lines = Array.from(splitLines(before), ({ bytes }) => {
    const kept = keep(bytes);
    isChanged ||= kept !== bytes;
    return kept ?? [];
  }).flat();
  if (isChanged) rewriteLines(store, name, before, lines);
}

/** When one of the store's files last changed, in milliseconds. */
export function lastWritten(store: Store): number {
  return Math.max(
    listLessonFiles(store).lastWritten,
    ...KNOWLEDGE_FILES.map((name) =>
      statSync(pathIn(store, name), { throwIfNoEntry: false })?.mtimeMs ?? 0
    ),
  );
}
