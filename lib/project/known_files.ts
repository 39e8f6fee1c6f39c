/**
 * The files that a repository has or once had. Listing them takes longer than a hook may, so the
 * list is cached, and each new commit only adds to it.
 */

import { basename, join } from "node:path";
import { readCache, readJsonCache, writeCache } from "../support/cache.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { asString } from "../support/json.ts";
import { cacheFolder } from "../support/user_folders.ts";
import { askGit } from "./git.ts";
import { historyStamp } from "./git_state.ts";

/** Finds the paths with a given file name. */
export type FileFinder = (name: string) => string[];

/** How far back deletions are looked for. */
const REMEMBERED_COMMITS = 2000;
const NAMES_ONLY = ["-z", "--no-renames", "--name-only", "--relative"];

async function allPaths(folder: string): Promise<string | undefined> {
  const deletions = [
    "log",
    ...NAMES_ONLY,
    "--diff-filter=D",
    "--format=",
    `-n${REMEMBERED_COMMITS}`,
  ];
  const [tracked, deleted = ""] = await Promise.all([
    askGit(folder, ["ls-files", "-z"]),
    askGit(folder, deletions),
  ]);
  return tracked === undefined ? undefined : `\0${tracked}${deleted}`;
}

function pathsAddedSince(folder: string, commit: string): Promise<string | undefined> {
  return askGit(folder, ["diff-tree", "-r", ...NAMES_ONLY, "--diff-filter=A", commit, "HEAD"]);
}

/** The paths, each between zero bytes. Undefined where git does not answer, which is not cached. */
async function currentList(folder: string, stamp: string): Promise<Buffer | undefined> {
  const path = join(cacheFolder(), `${fingerprint(folder)}.paths`);
  const saved = readJsonCache(`${path}.json`);
  const known = readCache(path);
  if (known && saved.stamp === stamp) return known;
  const since = asString(saved.commit);
  const [commit, added] = await Promise.all([
    askGit(folder, ["rev-parse", "--verify", "HEAD"]),
    known && since ? pathsAddedSince(folder, since) : undefined,
  ]);
  const fresh = added ?? await allPaths(folder);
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
export async function knownFiles(folder: string): Promise<FileFinder | undefined> {
  const stamp = historyStamp(folder);
  const list = stamp === undefined ? undefined : await currentList(folder, stamp);
  return list && ((name) => pathsNamed(list, name));
}
