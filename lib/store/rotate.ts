import { isGitRunning } from "../project/git_state.ts";
import { readLines } from "./contents.ts";
import { keepInCopy } from "./copy/keep.ts";
import { ACTIVE, appendLines, ARCHIVE, readStoreFile, rewriteLines, type Store } from "./files.ts";
import { fileAt } from "./git/log.ts";
import { joinLines, splitLines } from "./lines.ts";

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

/**
 * Moves the oldest lessons to the archive if there are too many. Call it only under the lock. Git
 * does not take that, and may be left with the old archive beside the new active file, so the safety
 * copy has the lines until the archive is committed.
 */
export function rotate(store: Store, rotation: Rotation): void {
  const active = readStoreFile(store, ACTIVE);
  const lines = readLines(ACTIVE, active);
  const lessons = lines.filter(({ lesson }) => lesson);
  const moving = new Set(lessons.slice(0, surplus(lessons.length, rotation)));
  if (moving.size === 0 || isGitRunning(store.root)) return;

  // A rotation that was killed halfway has left its lines at the end of the archive already.
  const before = readStoreFile(store, ARCHIVE);
  const archived = new Set(
    [...splitLines(before)].slice(-moving.size - 1).map(({ bytes }) => bytes.toString().trim()),
  );
  const fresh = [...moving].map(({ bytes }) => bytes).filter((line) =>
    !archived.has(line.toString().trim())
  );
  if (fileAt(store, "HEAD", ACTIVE)?.length) keepInCopy(store, ACTIVE, fresh, Date.now());
  appendLines(store, ARCHIVE, fresh);
  const archive = fresh.length === 0
    ? before
    : joinLines(before.length > 0 ? [before, ...fresh] : fresh);
  const isArchiveWhole = (): boolean => readStoreFile(store, ARCHIVE).equals(archive);

  const staying = lines.filter((line) => !moving.has(line)).map(({ bytes }) => bytes);
  rewriteLines(store, ACTIVE, active, staying, () => !isGitRunning(store.root) && isArchiveWhole());
}
