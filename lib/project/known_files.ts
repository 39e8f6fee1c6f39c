/**
 * The files that a repository has or once had. Listing them takes longer than a hook may, so the
 * list is cached, and each new commit only adds to it.
 */

import { basename } from "node:path";
import { cached, readCache, readJsonCache, writeCache } from "../support/cache.ts";
import { stampOf } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { asString } from "../support/json.ts";
import { join } from "../support/paths.ts";
import { cacheFolder } from "../support/user_folders.ts";
import { askGit, listPaths } from "./git.ts";
import { historyStamp } from "./git_state.ts";

/** Finds the paths with a given file name. */
export type FileFinder = (name: string) => string[];

/** How far back deletions are looked for. */
const REMEMBERED_COMMITS = 2000;
const NAMES_ONLY = ["-z", "--no-renames", "--name-only", "--relative"];

function allPaths(folder: string): string | undefined {
  const deletions = [
    "log",
    ...NAMES_ONLY,
    "--diff-filter=D",
    "--format=",
    `-n${REMEMBERED_COMMITS}`,
  ];
  const tracked = askGit(folder, ["ls-files", "-z"]);
  return tracked === undefined ? undefined : `\0${tracked}${askGit(folder, deletions) ?? ""}`;
}

function pathsAddedSince(folder: string, commit: string): string | undefined {
  return askGit(folder, ["diff-tree", "-r", ...NAMES_ONLY, "--diff-filter=A", commit, "HEAD"]);
}

/** The paths, each between zero bytes. Undefined where git does not answer, which is not cached. */
function currentList(folder: string, stamp: string): Buffer | undefined {
  const path = join(cacheFolder(), `${fingerprint(folder)}.paths`);
  const saved = readJsonCache(`${path}.json`);
  const known = readCache(path);
  if (known && saved.stamp === stamp) return known;
  const since = asString(saved.commit);
  const commit = askGit(folder, ["rev-parse", "--verify", "HEAD"]);
  const added = known && since ? pathsAddedSince(folder, since) : undefined;
  const fresh = added ?? allPaths(folder);
  if (fresh === undefined) return known;
  const list = known && added !== undefined
    ? Buffer.concat([known, Buffer.from(added)])
    : Buffer.from(fresh);
  const isSaved = added === "" || writeCache(path, list);
  if (isSaved) writeCache(`${path}.json`, JSON.stringify({ stamp, commit: commit?.trim() }));
  return list;
}

function pathsNamed(list: Buffer, name: string): string[] {
  const found = new Set<string>();
  const ending = `${name}\0`;
  for (let at = list.indexOf(ending); at >= 0; at = list.indexOf(ending, at + 1)) {
    const path = list.toString("utf8", list.lastIndexOf(0, at) + 1, list.indexOf(0, at));
    if (basename(path) === name) found.add(path);
  }
  return [...found];
}

/** Undefined outside a repository, and where git does not answer. */
export function knownFiles(folder: string): FileFinder | undefined {
  const stamp = historyStamp(folder);
  const list = stamp === undefined ? undefined : currentList(folder, stamp);
  return list && ((name) => pathsNamed(list, name));
}

/** When each of these files, which are gone, was deleted in Unix seconds. 0 for one that git ignores. */
export function deletionTimes(folder: string, paths: string[]): Record<string, number> {
  const stamp = `${historyStamp(folder)} ${stampOf(join(folder, ".gitignore"))} ${
    fingerprint(paths.join())
  }`;
  return cached(`${fingerprint(folder)}.deleted`, stamp, () => {
    const input = paths.join("\0");
    const ignored = askGit(folder, ["check-ignore", "--no-index", "--stdin", "-z"], { input }) ??
      "";
    const log = askGit(folder, [
      "--literal-pathspecs",
      "log",
      ...NAMES_ONLY,
      "--format=%x01%ct",
      "--diff-filter=AD",
      `-n${REMEMBERED_COMMITS}`,
      "--reverse",
      "--",
      ...paths,
    ]) ?? "";
    const tracked = new Set(
      listPaths(folder, "ls-tree", ["-r", "--name-only", "HEAD", "--", ...paths]),
    );
    const times: Record<string, number> = {};
    for (const [time, ...names] of log.split("\x01").map((commit) => commit.split(/\0\n?/))) {
      for (const name of names.filter((name) => !tracked.has(name))) times[name] = Number(time);
    }
    return { ...times, ...Object.fromEntries(ignored.split("\0").map((name) => [name, 0])) };
  });
}
