/** The lines that a commit removed, and that HEAD has all the same, since `merge=union` keeps both sides. */
import { join } from "node:path";
import { askGit } from "../../project/git.ts";
import { historyStamp } from "../../project/git_state.ts";
import { readJsonCache, writeCache } from "../../support/cache.ts";
import { fingerprint } from "../../support/fingerprint.ts";
import { cacheFolder } from "../../support/user_folders.ts";
import { LESSON_FILES, type Store } from "../files.ts";
import { fileAt, storeLog } from "./log.ts";
import { type Removal, removalsAfter } from "./removals.ts";

/** How far history has been read. */
interface Reading {
  stamp: string;
  commit: string;
  removals: Removal[];
  revived: string[];
}

/** A merge brings back only what was removed while its branch was open, so recent commits are enough. */
const HISTORY_WAIT_MS = 400;
const CHECK_WAIT_MS = 300;

function readingPath({ root }: Store): string {
  return join(cacheFolder(), `${fingerprint(root)}.removals.json`);
}

function linesAt(store: Store, commit: string): string[] {
  return LESSON_FILES.flatMap((name) => fileAt(store, commit, name)?.toString().split("\n") ?? [])
    .map((line) => line.trim());
}

/** Removing one of two equal lines, as `tidy` does, removes nothing. */
function revivedAt(store: Store, head: string, removals: Removal[]): string[] {
  const inForce = new Map(
    removals.filter(({ undoneBy }) => !undoneBy).map((removal) => [removal.line, removal]),
  );
  if (inForce.size === 0) return [];
  const suspects = [...new Set(linesAt(store, head))].flatMap((line) => {
    const removal = inForce.get(fingerprint(line));
    return removal ? [{ line, removal }] : [];
  });
  const deadline = Date.now() + CHECK_WAIT_MS;
  return [...Map.groupBy(suspects, ({ removal }) => removal.by)].flatMap(([commit, group]) => {
    if (Date.now() > deadline) return [];
    const kept = new Set(linesAt(store, commit));
    for (const { line, removal } of group) if (kept.has(line)) removal.undoneBy = commit;
    return group.filter(({ line }) => !kept.has(line)).map(({ line }) => line);
  });
}

function readOn(store: Store, known: Partial<Reading>, head: string): Omit<Reading, "stamp"> {
  const { commit, removals = [], revived = [] } = known;
  if (commit === head) return { commit, removals, revived };
  const range = commit ? `${commit}...${head}` : head;
  const { changes, isWhole } = storeLog(store, ["--no-merges", "--left-right", range], {
    waitMs: HISTORY_WAIT_MS,
  });
  // The known commit may be gone.
  if (!isWhole && commit && changes.length === 0) return readOn(store, {}, head);
  if (isWhole && changes.length === 0) return { commit: head, removals, revived };
  const now = removalsAfter(isWhole ? removals : [], changes);
  return { commit: head, removals: now, revived: revivedAt(store, head, now) };
}

/** Git is asked once for each new HEAD, and then only about the commits in between. */
function currentReading(store: Store): Partial<Reading> {
  const stamp = historyStamp(store.root);
  const known: Partial<Reading> = stamp === undefined ? {} : readJsonCache(readingPath(store));
  if (known.stamp === stamp) return known;
  const head = askGit(store.root, ["rev-parse", "--verify", "--quiet", "HEAD"])?.trim();
  const reading = { ...head ? readOn(store, known, head) : known, stamp };
  writeCache(readingPath(store), JSON.stringify(reading));
  return reading;
}

export function revivedLines(store: Store): string[] {
  return currentReading(store).revived ?? [];
}

export function rewritten(line: string): Buffer {
  return Buffer.from(line.replace(/(?:,"rewritten":\d+)?}$/, `,"rewritten":${Date.now()}}`));
}

/** A line that is written anew must differ from one that was removed, or it would pass for a merge's. */
export function unlikeRemoved(store: Store, lines: Buffer[]): Buffer[] {
  const removed = new Set(currentReading(store).removals?.map(({ line }) => line));
  return lines.map((line) =>
    removed.size > 0 && removed.has(fingerprint(String(line))) ? rewritten(String(line)) : line
  );
}
