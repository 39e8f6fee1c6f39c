/** Reads the folder with a file for each lesson. Each file holds all that has happened to its lesson. */

import { lstatSync, readdirSync, readFileSync, type Stats } from "node:fs";
import { basename } from "node:path";
import { hasFilePerLesson, LESSON_FOLDER } from "../project/project.ts";
import { unlessMissing } from "../support/errors.ts";
import { stampOf } from "../support/files.ts";
import { asObject, parseJson } from "../support/json.ts";
import { sum } from "../support/lists.ts";
import { join, withoutLinks } from "../support/paths.ts";
import { joinLines, splitLines } from "./lines.ts";
import type { Store } from "./store.ts";

const MAX_FILES = 50_000;
const MAY_BE_GONE = { throwIfNoEntry: false } as const;

interface Listing {
  /** Each lesson's file by its name in the folder, with a number that changes whenever the file does. */
  versions: Map<string, number>;
  /** Links and folders, which are not read. */
  strays: string[];
  /** Changes whenever a file does. */
  stamp: string;
  size: number;
  /** When a file last changed, in milliseconds. */
  lastWritten: number;
  files?: Map<string, Buffer>;
  lines?: SortedLines;
}

/** The lines of all files, sorted into those of lessons and those of retirements. */
export interface SortedLines {
  lessons: Buffer;
  records: Buffer;
}

/** A listing takes a look at each file, so one serves a process until it takes the lock. */
const listings = new Map<string, Listing>();

/** A write lists the folder again, and then reads only the files that have changed. */
const contents = new Map<string, { version: number; bytes: Buffer }>();

export function dropListings(): void {
  listings.clear();
}

/** A hash, since two writes can fall into one tick of the clock and then differ only in inode or size. */
function versionOf({ ctimeMs, ino, size }: Stats): number {
  const mixed = (hash: number, value: number): number =>
    Math.imul(hash ^ hash >>> 15 ^ value, 0x2c1b3c6d);
  return mixed(mixed(mixed(mixed(1, ctimeMs * 1000), ino), size), 0) >>> 0;
}

function include(listing: Listing, path: string, entry: string): void {
  const stat = lstatSync(`${path}/${entry}`, MAY_BE_GONE);
  if (!stat) return;
  if (!stat.isFile()) listing.strays.push(`${LESSON_FOLDER}/${entry}`);
  else if (entry.toLowerCase().endsWith(".jsonl")) {
    listing.versions.set(entry, versionOf(stat));
    listing.size += stat.size;
    listing.lastWritten = Math.max(listing.lastWritten, stat.mtimeMs);
  }
}

function stamped(listing: Listing, path: string): Listing {
  return { ...listing, stamp: `${stampOf(path)} ${sum([...listing.versions.values()])}` };
}

function list({ root, folder }: Store): Listing {
  const listing: Listing = { versions: new Map(), strays: [], stamp: "", size: 0, lastWritten: 0 };
  if (!hasFilePerLesson(folder)) return listing;
  const path = withoutLinks(root, join(folder, LESSON_FOLDER));
  const entries = unlessMissing(() => readdirSync(path)) ?? [];
  if (entries.length > MAX_FILES) {
    throw new Error(`${path} is past the limit of 50,000 files. Move old ones out of it.`);
  }
  // Each file is looked at, since an edit in place leaves the folder's own time alone.
  for (const entry of entries) include(listing, path, entry);
  return stamped(listing, path);
}

/**
 * Looks again at just the files that this process wrote. If another program changed others, the
 * stamp is not the folder's real one, so nothing that is cached under it is used again.
 */
export function relist(store: Store, names: string[]): void {
  const { versions, strays, size, lastWritten } = listLessonFiles(store);
  const listing = {
    versions: new Map(versions),
    strays: [...strays],
    stamp: "",
    size,
    lastWritten,
  };
  const path = join(store.folder, LESSON_FOLDER);
  for (const name of names) {
    listing.size -= readLessonFiles(store).get(name)?.length ?? 0;
    listing.versions.delete(basename(name));
    include(listing, path, basename(name));
  }
  listings.set(store.folder, stamped(listing, path));
}

export function listLessonFiles(store: Store): Listing {
  const listing = listings.get(store.folder) ?? list(store);
  listings.set(store.folder, listing);
  return listing;
}

/** The files' names from the store's folder. */
export function lessonFileNames(store: Store): string[] {
  return Array.from(listLessonFiles(store).versions.keys(), (entry) => `${LESSON_FOLDER}/${entry}`);
}

function readVersion(path: string, version: number): Buffer {
  const known = contents.get(path);
  if (known?.version === version) return known.bytes;
  const bytes = unlessMissing(() => readFileSync(path)) ?? Buffer.alloc(0);
  contents.set(path, { version, bytes });
  return bytes;
}

/** The content of each file, by its name from the store's folder. */
export function readLessonFiles(store: Store): Map<string, Buffer> {
  const listing = listLessonFiles(store);
  return listing.files ??= new Map(
    [...listing.versions].sort(([a], [b]) => a < b ? -1 : 1).map(([entry, version]) => {
      const name = `${LESSON_FOLDER}/${entry}`;
      return [name, readVersion(`${store.folder}/${name}`, version)];
    }),
  );
}

export function isLessonFile(name: string): boolean {
  return name.startsWith(`${LESSON_FOLDER}/`);
}

/** In a lesson's file, the line itself says whether it is a retirement's record. */
export function isRecordLine(line: Buffer): boolean {
  return line.includes('"retirement"') && "retirement" in asObject(parseJson(String(line).trim()));
}

interface DatedLine {
  line: Buffer;
  ts: number;
  isRecord: boolean;
}

const linesByFile = new WeakMap<Buffer, DatedLine[]>();

function datedLinesIn(file: Buffer): DatedLine[] {
  const lines = linesByFile.get(file) ?? Array.from(splitLines(file), ({ bytes }) => ({
    line: bytes,
    ts: Number(/"ts": *(\d+)/.exec(String(bytes))?.[1] ?? 0),
    isRecord: isRecordLine(bytes),
  }));
  linesByFile.set(file, lines);
  return lines;
}

/** The lessons come oldest first, as they would in one file. */
export function sortLines(files: Iterable<Buffer>): SortedLines {
  const lines = [...files].flatMap(datedLinesIn);
  const lessons = lines.filter(({ isRecord }) => !isRecord).sort((a, b) => a.ts - b.ts);
  return {
    lessons: joinLines(lessons.map(({ line }) => line)),
    records: joinLines(lines.filter(({ isRecord }) => isRecord).map(({ line }) => line)),
  };
}

/** Reads the files before a writer takes the lock, so that others wait only while it reads what has changed since. */
export function readAhead(store: Store): void {
  for (const file of readLessonFiles(store).values()) datedLinesIn(file);
}

export function linesOfLessonFiles(store: Store): SortedLines {
  return listLessonFiles(store).lines ??= sortLines(readLessonFiles(store).values());
}
