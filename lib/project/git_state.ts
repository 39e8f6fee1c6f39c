/** What git is doing, and has done, as the files in its folder tell it. */

import { existsSync, readdirSync, statSync } from "node:fs";
import { stampOf } from "../support/files.ts";
import { join } from "../support/paths.ts";
import { nowInSeconds, pause } from "../support/time.ts";
import { commonGitFolder, gitFolderAbove, gitRoot } from "./checkouts.ts";
import { askGit } from "./git.ts";

const HISTORY_FILES = ["logs/HEAD", "HEAD", "COMMIT_EDITMSG", "reftable"];

function stampIn(git: string): string {
  return HISTORY_FILES.map((name) => statSync(join(git, name), { throwIfNoEntry: false })?.mtimeMs)
    .join();
}

/** Changes with every commit, checkout and pull. Undefined outside a repository. */
export function historyStamp(folder: string): string | undefined {
  const git = gitFolderAbove(folder);
  return git && stampIn(git);
}

/** As `historyStamp`, for all worktrees of a repository. */
export function repositoryStamp(folder: string): string {
  const common = commonGitFolder(gitRoot(folder) ?? folder) ?? folder;
  const linked = join(common, "worktrees");
  const others = existsSync(linked) ? readdirSync(linked).map((name) => join(linked, name)) : [];
  return [common, ...others].map(stampIn).join() + stampOf(linked);
}

const STOPPED_AT = [
  "rebase-merge",
  "rebase-apply",
  "MERGE_HEAD",
  "CHERRY_PICK_HEAD",
  "REVERT_HEAD",
];

/** Whether a rebase, a merge or the like has stopped halfway. A changed file would block it. */
export function isGitHalfway(folder: string): boolean {
  const git = gitFolderAbove(folder);
  return git !== undefined && STOPPED_AT.some((name) => existsSync(join(git, name)));
}

/** An agent pops the stash that it made for a test run within this time. */
const STASH_WAIT_SECONDS = 3600;

/** Whether a stash holds changes to a folder, and is about to be popped: it is recent, and on HEAD. */
export function isStashed(root: string, folder: string): boolean {
  const git = commonGitFolder(gitRoot(root) ?? root);
  const since = nowInSeconds() - STASH_WAIT_SECONDS;
  const isRecent = (name: string): boolean =>
    (statSync(join(git ?? root, name), { throwIfNoEntry: false })?.mtimeMs ?? 0) > since * 1000;
  if (!git || !["logs/refs/stash", "reftable"].some(isRecent)) return false;
  const head = askGit(root, ["rev-parse", "HEAD"])?.trim();
  const stashes = askGit(root, ["stash", "list", "--format=%ct %H %P"]) ?? "";
  return stashes.split("\n").map((row) => row.split(" ")).some((
    [time, stash = "", base = "", , untracked],
  ) =>
    Number(time) > since && base === head && Boolean(
      askGit(root, ["diff-tree", "-r", "--name-only", base, stash, "--", folder]) ||
        (untracked && askGit(root, ["ls-tree", "-r", "--name-only", untracked, "--", folder])),
    )
  );
}

const CHECKOUT_WAIT_MS = 300;

/** Git replaces a file by deleting it first, and holds its index's lock meanwhile. */
export function waitForCheckout(folder: string): void {
  const git = gitFolderAbove(folder);
  const deadline = Date.now() + CHECKOUT_WAIT_MS;
  while (git && existsSync(join(git, "index.lock")) && Date.now() < deadline) pause(2);
}
