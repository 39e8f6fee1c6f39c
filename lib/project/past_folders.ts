/** The folders that a repository has been checked out in. Git's own folder keeps them, and so they outlast a rename. */

import { existsSync, readdirSync, statSync } from "node:fs";
import { readCache, writeCache } from "../support/cache.ts";
import { unlessMissing } from "../support/errors.ts";
import { readText } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { dirname, join, relative, resolve } from "../support/paths.ts";
import { stateFolder } from "../support/user_folders.ts";
import { commonGitFolder, sharedRoot } from "./checkouts.ts";
import { checkoutAround, lastingFolder } from "./project.ts";

function listPath(top: string): string | undefined {
  const git = commonGitFolder(top);
  return git && join(git, "hardwon", "folders");
}

function noted(top: string): string[] {
  return readCache(listPath(top) ?? "")?.toString().split("\n").filter(Boolean) ?? [];
}

/** The main checkout, and each worktree that git knows, also one that has been deleted. */
function currentCheckouts(top: string): string[] {
  const linked = join(commonGitFolder(top) ?? top, "worktrees");
  const worktrees = (unlessMissing(() => readdirSync(linked)) ?? []).flatMap((name) => {
    const link = readText(join(linked, name, "gitdir"))?.trim();
    return link ? [lastingFolder(dirname(resolve(linked, name, link)))] : [];
  });
  return [sharedRoot(top), top, ...worktrees];
}

function counterparts(root: string, topsOf: (top: string) => string[]): string[] {
  const top = checkoutAround(root);
  return top ? [...new Set(topsOf(top))].map((other) => join(other, relative(top, root))) : [];
}

/** Where the project was when hardwon first met it. */
function firstRoot(root: string): string {
  return counterparts(root, noted)[0] ?? sharedRoot(root);
}

/**
 * The file by which a repository claims a name for its private files. It holds that repository's
 * remote.
 */
function claimPath(name: string): string {
  return join(stateFolder(), "names", fingerprint(name));
}

function remoteOf(git: string): string {
  const url = /^\s*url = (.+)/m.exec(readText(join(git, "config")) ?? "")?.[1];
  // Only a fingerprint is kept, since a remote's address can hold a password.
  return url ? fingerprint(url) : "";
}

/**
 * The suffix that tells a repository's private files from those of another that had its folder
 * before.
 */
function freeSuffix(top: string, git: string): string {
  for (let count = 0;; count++) {
    const suffix = count > 0 ? ` ${count}` : "";
    const remote = readCache(claimPath(sharedRoot(top) + suffix))?.toString();
    // A new clone of the same remote goes on with the old one's files.
    if (remote === undefined || (remote !== "" && remote === remoteOf(git))) return suffix;
  }
}

function suffixOf(top: string | undefined): string {
  const git = top && commonGitFolder(top);
  if (!git) return "";
  return existsSync(join(git, "hardwon/folders"))
    ? readCache(join(git, "hardwon/suffix"))?.toString() ?? ""
    : freeSuffix(top, git);
}

/** What the project's private files, such as its history, are named by. */
export function privateName(root: string): string {
  return fingerprint(firstRoot(root) + suffixOf(checkoutAround(root)));
}

/** When this repository took the folder that another one had before, in milliseconds. 0 where it did not. */
export function arrivalTime(root: string): number {
  const top = checkoutAround(root);
  const git = top && suffixOf(top) && commonGitFolder(top);
  return git ? statSync(git).birthtimeMs : 0;
}

function claimName(top: string, git: string): void {
  const suffix = suffixOf(top);
  const claim = claimPath(firstRoot(top) + suffix);
  if (suffix && noted(top).length === 0) writeCache(join(git, "hardwon/suffix"), suffix);
  if (existsSync(claim)) return;
  // Noted first, so that a hook which runs meanwhile does not take the claim for another's.
  if (noted(top).length > 0 || writeCache(join(git, "hardwon/folders"), "")) {
    writeCache(claim, remoteOf(git));
  }
}

/** The project's root in each checkout that its repository has, or has had. */
export function allRoots(root: string): string[] {
  return [root, ...counterparts(root, (top) => [...noted(top), ...currentCheckouts(top)])];
}

/** Notes the checkouts that are there now, and returns the project's root in those that are new. */
export function noteCheckouts(root: string): string[] {
  return counterparts(root, (top) => {
    const git = commonGitFolder(top);
    if (!git) return [];
    claimName(top, git);
    const known = noted(top);
    const all = [...new Set([...known, ...currentCheckouts(top)])];
    return all.length > known.length && writeCache(listPath(top) ?? "", `${all.join("\n")}\n`)
      ? all.slice(known.length)
      : [];
  });
}
