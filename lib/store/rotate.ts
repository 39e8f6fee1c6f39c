import { readLines } from "./contents.ts";
import { ACTIVE, appendLines, ARCHIVE, readStoreFile, rewriteLines, type Store } from "./files.ts";
import { splitLines } from "./lines.ts";
import { readLine } from "./parse_line.ts";

export interface Rotation {
  rotateAbove: number;
  rotateOldest: number;
}

/** How many of `count` lessons move: whole batches until the rest fit, but never the newest. */
function surplus(count: number, { rotateAbove, rotateOldest }: Rotation): number {
  const batches = Math.ceil((count - rotateAbove) / rotateOldest);
  return Math.max(0, Math.min(batches * rotateOldest, count - 1));
}

export function isRotationDue(store: Store, { rotateAbove }: Rotation): boolean {
  return [...splitLines(readStoreFile(store, ACTIVE))].length > rotateAbove;
}

/** Moves the oldest lessons to the archive if there are too many. Call it only under the lock. */
export function rotate(store: Store, rotation: Rotation): void {
  const active = readStoreFile(store, ACTIVE);
  const lines = readLines(ACTIVE, active);
  const lessons = lines.filter(({ lesson }) => lesson);
  const moving = new Set(lessons.slice(0, surplus(lessons.length, rotation)));
  if (moving.size === 0) return;

  // A rotation that was killed halfway has left its lines at the end of the archive already.
  const archived = new Set(
    [...splitLines(readStoreFile(store, ARCHIVE))].slice(-moving.size - 1).flatMap(({ bytes }) => {
      const reading = readLine(bytes);
      return reading.kind === "object" ? [reading.json] : [];
    }),
  );
  const fresh = [...moving].filter(({ lesson }) => !archived.has(lesson?.json ?? ""));
  appendLines(store, ARCHIVE, fresh.map(({ bytes }) => bytes));
  const staying = lines.filter((line) => !moving.has(line));
  rewriteLines(store, ACTIVE, active, staying.map(({ bytes }) => bytes));
}
