/** What git is doing, and has done, as the files in its folder tell it. */

import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../support/errors.ts";
import { readTail, readText, stampOf, withOpenFile } from "../support/files.ts";
import { pause } from "../support/time.ts";
import { gitFolderAbove } from "./checkouts.ts";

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

/** As `historyStamp`, for all worktrees, given the folder that they share. */
export function repositoryStamp(common: string): string {
  const linked = join(common, "worktrees");
  const others = existsSync(linked) ? readdirSync(linked).map((name) => join(linked, name)) : [];
  return [common, ...others].map(stampIn).join() + stampOf(linked);
}

/** A commit that exists by now. Empty where git keeps no log. */
export function latestCommit(folder: string): string {
  const log = join(gitFolderAbove(folder) ?? folder, "logs/HEAD");
  const tail = unlessMissing(() => withOpenFile(log, "r", (file) => readTail(file, 2048)));
  return tail?.toString().match(/(?<=^[\da-f]{40,64} )[\da-f]{40,64}(?= )/gm)?.at(-1) ?? "";
}

/** The branch that is checked out or being rebased. Empty where there is none. */
export function currentBranch(folder: string): string {
  const git = gitFolderAbove(folder) ?? folder;
  const texts = ["HEAD", "rebase-merge/head-name", "rebase-apply/head-name"].values()
    .map((name) => /refs\/heads\/(?!\.invalid)(.+)/.exec(readText(join(git, name)) ?? "")?.[1]);
  return texts.find(Boolean) ?? "";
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

const CHECKOUT_WAIT_MS = 300;

/** Git replaces a file by deleting it first, and holds its index's lock meanwhile. */
export function waitForCheckout(folder: string): void {
  const git = gitFolderAbove(folder);
  const deadline = Date.now() + CHECKOUT_WAIT_MS;
  while (git && existsSync(join(git, "index.lock")) && Date.now() < deadline) pause(2);
}
