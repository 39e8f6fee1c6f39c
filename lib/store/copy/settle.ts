/** Compares the safety copy with git's history, once after each change of that. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { copyPath } from "../../project/project.ts";
import { DAY_MS, KEPT_DAYS } from "../../project/state/prune.ts";
import { ruleEntries } from "../../rules/stored.ts";
import { unlessMissing } from "../../support/errors.ts";
import { ACTIVE, type Store } from "../files.ts";
import { type CommitChange, storeLog } from "../git/log.ts";
import { isPurged, readRetirement } from "../retirements.ts";
import {
  committedPath,
  type Copied,
  historyNow,
  readEntries,
  readSeen,
  rotationsOf,
  writeSeen,
} from "./entries.ts";
import { withCopyLock, writeEntries } from "./keep.ts";
import { editedAmong } from "./missing.ts";

/** A command can wait longer for git than a hook. */
export const COMMAND_TIMEOUT_MS = 5000;
/** File times can be this coarse. */
const SLACK_MS = 2000;
/** More than these came from an import, whose source still has them. */
const MAX_COMMITTED = 1000;

/** A commit is in no reflog once its worktree and its branch are both gone, but it is still on disk. */
function objectsSince(git: string, time: number): string[] {
  const objects = join(git, "objects");
  const isNew = (name: string): boolean =>
    (statSync(join(objects, name), { throwIfNoEntry: false })?.mtimeMs ?? 0) >= time - SLACK_MS;
  return readdirSync(objects).filter((name) => name.length === 2 && isNew(name))
    .flatMap((folder) =>
      unlessMissing(() => readdirSync(join(objects, folder)))?.map((name) => `${folder}/${name}`) ??
        []
    )
    .filter(isNew).map((name) => name.replace("/", "")).filter((name) => /^[\da-f]+$/.test(name));
}

/** What a commit's line must have in common with an entry's, however it was reformatted. */
function versionOf(line: string): string {
  const { id, revision, lesson } = readRetirement(Buffer.from(line)) ?? {};
  if (line.includes('"retirement"')) return `${id} step ${revision} ${Boolean(lesson)}`;
  return `${id} at ${lesson?.ts} ${JSON.stringify(lesson && ruleEntries([lesson]))}`;
}

/** The rotations that a commit has in its archive, by their times. */
function committedRotations(entries: Copied[], changes: CommitChange[]): Set<number | undefined> {
  const rotated = entries.filter(({ rotatedAt }) => rotatedAt);
  const lines = rotated.length > 0 ? changes.flatMap(({ archived }) => archived) : [];
  const archived = new Set(lines.map((line) => readRetirement(Buffer.from(line))?.id));
  return rotationsOf(rotated.filter(({ id }) => archived.has(id)));
}

/** The entries that no commit has edited, each with the commits that added it. */
function settled(entries: Copied[], changes: CommitChange[]): Copied[] {
  const rotations = committedRotations(entries, changes);
  const adding = Map.groupBy(
    changes.flatMap(({ commit, added }) => added.map((line) => ({ commit, line }))),
    ({ line }) => versionOf(line),
  );
  const lastAdded = new Map<string, boolean>();
  for (const { added, removed } of changes) {
    for (const line of removed) lastAdded.set(versionOf(line), false);
    for (const line of added) lastAdded.set(versionOf(line), true);
  }
  const touched = new Set(lastAdded.keys().map((version) => version.split(" ")[0]));
  const kept = entries.flatMap((entry) => {
    if (entry.rotatedAt) return rotations.has(entry.rotatedAt) ? [] : entry;
    if (!entry.line || !touched.has(entry.id)) return entry;
    const version = versionOf(entry.line);
    const commits = adding.get(version)?.map(({ commit }) => commit);
    const isRemoved = lastAdded.get(version) === false;
    if (!commits && !isRemoved) return entry;
    return {
      ...entry,
      line: isRemoved ? "" : entry.line,
      commits: [...new Set([...entry.commits ?? [], ...commits ?? []])],
      committedAt: entry.committedAt ?? Date.now(),
    };
  });
  const edited = editedAmong(kept, entries, changes.flatMap(({ added }) => added));
  return kept.filter((entry) => !edited.has(entry));
}

/** A purge stays in the copy, so that it holds on every branch and in every worktree. */
function staysInCopy({ commits, line }: Copied): boolean {
  return !commits || isPurged(readRetirement(Buffer.from(line)));
}

/** Returns whether the copy can be trusted. A commit that only a reflog has counts; a stash does not. */
export function settleCopy(store: Store, timeoutMs?: number): boolean {
  const path = copyPath(store.root);
  if (!path || ![path, committedPath(path)].some((file) => existsSync(file))) return true;
  const seen = readSeen(path);
  const now = historyNow(path, store);
  if (seen.stamp === now.stamp && !(seen.isUnanswered && timeoutMs)) return !seen.isUnanswered;
  const readAll = (): Copied[] => [committedPath(path), path].flatMap(readEntries);
  const isAnyGone = [...new Set(readAll().map(({ root }) => root))].some((root) =>
    !existsSync(root)
  );
  const revisions = [
    ...seen.commit ? [`^${seen.commit}`] : [],
    ...isAnyGone ? objectsSince(dirname(dirname(path)), seen.time ?? 0) : [],
  ];
  const { changes, isWhole } = storeLog(
    store,
    "--ignore-missing --branches --remotes --tags --reflog --stdin -c".split(" "),
    {
      waitMs: timeoutMs,
      input: revisions.map((revision) => `${revision}\n`).join(""),
    },
  );
  if (!isWhole) {
    writeSeen(path, { ...seen, stamp: now.stamp, isUnanswered: true });
    return false;
  }
  const commits = changes.filter(({ isStash }) => !isStash);
  try {
    if (commits.length > 0) {
      withCopyLock(path, () => {
        const entries = settled(readAll(), commits);
        const committed = entries.filter(({ file, committedAt = 0 }) =>
          file === ACTIVE && committedAt > Date.now() - KEPT_DAYS * DAY_MS
        );
        writeEntries(committedPath(path), committed.slice(-MAX_COMMITTED));
        writeEntries(path, entries.filter(staysInCopy));
      });
    }
  } catch {
    // A sandbox may close git's folder. The next hook runs outside it.
    return false;
  }
  writeSeen(path, now);
  return true;
}
