import { readFileSync, statSync } from "node:fs";
import { CHECKPOINT, LOCK, pathIn } from "../store/files.ts";
import { withWriteLock } from "../store/lock.ts";
import type { Store } from "../store/store.ts";
import { decodeText, replaceFile } from "../support/files.ts";
import { join } from "../support/paths.ts";

export const MAX_CHECKPOINT_BYTES = 1024 * 1024;

export interface CheckpointFile {
  text: string;
  path: string;
  /** When it was written, in milliseconds. */
  time: number;
}

/** The text must be redacted already. */
export function writeCheckpoint(store: Store, text: string): void {
  const path = pathIn(store, CHECKPOINT);
  const draft = join(store.folder, `${LOCK}.draft`);
  withWriteLock(store, () => replaceFile(path, text, { draft }));
}

export function readCheckpoint(store: Store): CheckpointFile | undefined {
  const path = pathIn(store, CHECKPOINT);
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat) return undefined;
  if (stat.size > MAX_CHECKPOINT_BYTES) {
    throw new Error(`${path} is past the limit of 1 MB. Shorten or delete it.`);
  }
  return { text: decodeText(readFileSync(path), path), path, time: stat.mtimeMs };
}
