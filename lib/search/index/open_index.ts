import { appendFileSync, existsSync, rmSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { checkSize } from "../../store/files.ts";
import type { Store } from "../../store/store.ts";
import { hasCode } from "../../support/errors.ts";
import { fingerprint } from "../../support/fingerprint.ts";
import { dirname, join } from "../../support/paths.ts";
import { cacheFolder, makePrivateFolder, PRIVATE_FILE } from "../../support/user_folders.ts";
import { LessonIndex } from "./lesson_index.ts";
import { hasTables, INDEX_VERSION } from "./schema.ts";
import { isCurrent } from "./sources.ts";
import { syncIndex, type SyncOptions } from "./sync.ts";

export interface IndexOptions {
  /** How long updating the index may take. By default as long as it needs. */
  budgetMs?: number;
  onProgress?: SyncOptions["onProgress"];
}

/** How long a hook may spend on an index that is behind. The next hook goes on from there. */
export const INDEXING_BUDGET_MS = 700;

const BUSY_WAIT_MS = 2000;

export function indexPath(store: Store): string {
  return join(cacheFolder(), `${fingerprint(store.folder)}.v${INDEX_VERSION}.sqlite`);
}

export function deleteIndex(store: Store): void {
  for (const suffix of ["", "-journal"]) {
    rmSync(indexPath(store) + suffix, { force: true, recursive: true });
  }
}

const SQLITE_BUSY = 5;

function isDatabaseError(error: unknown): boolean {
  return hasCode(error, "ERR_SQLITE_ERROR");
}

function isBusy(error: unknown): boolean {
  return isDatabaseError(error) && (error as { errcode?: number }).errcode === SQLITE_BUSY;
}

/** The index's file, emptied if asked. Undefined where the cache cannot be written. */
function cacheFile(store: Store, isAfresh: boolean): string | undefined {
  try {
    const path = indexPath(store);
    if (isAfresh) deleteIndex(store);
    if (!existsSync(path)) {
      makePrivateFolder(dirname(path));
      appendFileSync(path, "", PRIVATE_FILE);
    }
    return path;
  } catch {
    return undefined;
  }
}

function readFrom<T>(
  path: string,
  store: Store,
  options: SyncOptions,
  read: (index: LessonIndex) => T,
): T {
  const db = new DatabaseSync(path);
  try {
    // The page cache is tiny, since allocating memory costs more than reading the few repeated
    // pages again.
    db.exec(`PRAGMA busy_timeout=${BUSY_WAIT_MS}; PRAGMA cache_size=12; BEGIN`);
    if (!isCurrent(db, store)) {
      // A cache need not survive a power cut. Spilling would lock readers out for a whole batch.
      db.exec("COMMIT; PRAGMA synchronous=OFF; PRAGMA secure_delete=OFF");
      db.exec("PRAGMA cache_spill=OFF; PRAGMA cache_size=2000");
      try {
        syncIndex(db, store, options);
      } catch (error) {
        // While another process builds, a hook makes do with what is there.
        if (!isBusy(error) || options.deadline === Infinity || !hasTables(db)) throw error;
      }
      db.exec("BEGIN");
    }
    return read(new LessonIndex(db, store));
  } finally {
    db.close();
  }
}

/**
 * Runs `read` on one consistent view of the store's index, updated first. A damaged index is
 * rebuilt, and one in memory stands in where the cache cannot be written, so `read` may run again.
 */
export function withIndex<T>(
  store: Store,
  { budgetMs = Infinity, onProgress }: IndexOptions,
  read: (index: LessonIndex) => T,
): T {
  checkSize(store);

  const options = { deadline: Date.now() + budgetMs, onProgress };
  for (const isRetry of [false, true]) {
    const path = cacheFile(store, isRetry);
    if (!path) break;
    try {
      return readFrom(path, store, options, read);
    } catch (error) {
      if (!isDatabaseError(error)) throw error;
      if (isBusy(error)) break;
    }
  }
  return readFrom(":memory:", store, options, read);
}
