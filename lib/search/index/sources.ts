import { statSync } from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import { LESSON_FILES, pathIn, type Store } from "../../store/files.ts";
import { asString } from "../../support/json.ts";
import { hasTables, readMeta } from "./schema.ts";

/** How far the index has read one of the store's files. */
export interface Source {
  /** The file's stamp when it was last read to its end, or "". */
  stamp: string;
  offset: number;
  /** Of the bytes before the offset. It tells an append from any other change. */
  digest: string;
  unreadable: number;
}

export const UNREAD: Source = { stamp: "", offset: 0, digest: "", unreadable: 0 };

/** Changes whenever the file does: no program can set a file's ctime back. */
export function stampOf(store: Store, name: string): string {
  const stat = statSync(pathIn(store, name), { throwIfNoEntry: false });
  return stat ? [stat.ino, stat.size, stat.mtimeMs, stat.ctimeMs].join() : "missing";
}

export function readSource(db: DatabaseSync, name: string): Source {
  const saved = asString(readMeta(db, name));
  return saved ? JSON.parse(saved) : UNREAD;
}

export function isCurrent(db: DatabaseSync, store: Store): boolean {
  return hasTables(db) &&
    LESSON_FILES.every((name) => readSource(db, name).stamp === stampOf(store, name));
}
