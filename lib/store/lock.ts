import { appendFileSync, existsSync, lstatSync, mkdirSync, rmSync, truncateSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { listPaths } from "../project/git.ts";
import { waitForCheckout } from "../project/git_state.ts";
import { holdsLessons, LESSON_FOLDER } from "../project/project.ts";
import { sparseAdvice } from "../project/sparse.ts";
import { messageOf } from "../support/errors.ts";
import { dirname, join, withoutLinks } from "../support/paths.ts";
import { shellWord } from "../support/text.ts";
import { pause } from "../support/time.ts";
import { ACTIVE, KNOWLEDGE_FILES, LOCK, pathIn } from "./files.ts";
import { addGitRules, hideFromGit } from "./git_rules.ts";
import { dropListings, readAhead } from "./lesson_files.ts";
import { setUpMergeDriver } from "./merge_driver.ts";
import { repositoryOf, type Store } from "./store.ts";

const LOCK_WAIT_MS = 10_000;

/** We never write to the lock or give it a journal, so anything found there is junk. */
function cleanLockFile(folder: string): string {
  const path = join(folder, LOCK);
  const stat = lstatSync(path, { throwIfNoEntry: false });
  if (stat && !stat.isFile()) rmSync(path, { recursive: true, force: true });
  // Emptied in place: a new file would be a second lock beside one that is held.
  else if (stat?.size) truncateSync(path);
  for (const suffix of ["-journal", "-wal"]) {
    rmSync(path + suffix, { recursive: true, force: true });
  }
  // Without this, SQLite would take a read-only lock file and lock nothing.
  appendFileSync(path, "");
  return path;
}

/** A change may be made of others, which then run under its lock. */
const held = new Set<string>();

/** A writer tries ever more often, so that the one who has waited longest tends to come next. */
function pauseAfter(waitedMs: number): number {
  return Math.max(1, 40 / 2 ** (waitedMs / 1000));
}

function acquire(lock: DatabaseSync, folder: string): void {
  for (const start = Date.now();;) {
    try {
      return lock.exec("PRAGMA busy_timeout=0; PRAGMA journal_mode=MEMORY; BEGIN IMMEDIATE");
    } catch (error) {
      const waitedMs = Date.now() - start;
      if (waitedMs >= LOCK_WAIT_MS || !messageOf(error).includes("locked")) {
        throw new Error(`could not lock ${folder} (${messageOf(error)}). Try again.`);
      }
      pause(pauseAfter(waitedMs));
    }
  }
}

/** The lock is an open SQLite transaction, which the kernel releases when its holder dies. */
export function withLockOn<T>(folder: string, write: () => T): T {
  if (held.has(folder)) return write();
  const lock = new DatabaseSync(cleanLockFile(folder));
  try {
    acquire(lock, folder);
    // The journal's lock is often taken within the store's, under which no other writer ran.
    if (held.size === 0) dropListings();
    held.add(folder);
    return write();
  } finally {
    held.delete(folder);
    lock.close();
  }
}

export function createMissingFiles(store: Store): void {
  waitForCheckout(store.root);
  for (const name of KNOWLEDGE_FILES) {
    if (!existsSync(pathIn(store, name))) appendFileSync(pathIn(store, name), "");
  }
}

/** A new file in the place of a tracked one would delete the team's lessons with the next commit. */
function refuseToCover(store: Store): void {
  if (!repositoryOf(store)) return;
  const advice = sparseAdvice(store.root);
  if (advice) throw new Error(advice);
  const paths = [ACTIVE, LESSON_FOLDER].map((name) => pathIn(store, name));
  const isMissing = (path: string): boolean => !existsSync(path);
  // A lesson's own file covers nothing.
  if (!paths.every(isMissing)) return;
  const path = paths.find((path) => listPaths(store.root, "ls-files", ["--", path])?.length);
  if (!path) return;
  waitForCheckout(store.root);
  if (!isMissing(path)) return;
  const folder = shellWord(dirname(store.folder));
  throw new Error(
    `git tracks ${path}, which is missing. Bring it back with: git restore ${folder}. To start afresh, run: git rm -r ${folder}`,
  );
}

/** Runs `write` as the store's only writer, creating the store where there is none. */
export function withWriteLock<T>(store: Store, write: () => T): T {
  if (held.has(store.folder)) return write();
  refuseToCover(store);
  mkdirSync(withoutLinks(store.root, store.folder), { recursive: true });
  readAhead(store);
  return withLockOn(store.folder, () => {
    dropListings();
    waitForCheckout(store.root);
    addGitRules(store);
    setUpMergeDriver(store);
    if (!holdsLessons(store.folder)) createMissingFiles(store);
    return write();
  });
}

/** Creates an empty store, or completes the git rules of one that exists. */
export function createStore(store: Store, { isPrivate = false } = {}): void {
  withWriteLock(store, () => isPrivate && hideFromGit(store));
}
