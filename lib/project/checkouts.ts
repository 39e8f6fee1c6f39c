/** What the files in `.git` say about a checkout. Starting git would take longer than a hook. */

import { existsSync, readFileSync, statSync } from "node:fs";
import { readText } from "../support/files.ts";
import { ancestors, join, realPath, relative, resolve } from "../support/paths.ts";

export function gitRoot(folder: string): string | undefined {
  return ancestors(folder).find((candidate) => existsSync(join(candidate, ".git")));
}

/** Git's own folder for a checkout. In a worktree or submodule, `.git` is a file that names it. */
function gitFolder(checkoutRoot: string): string | undefined {
  const path = join(checkoutRoot, ".git");
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat?.isFile()) return stat && path;
  const target = /^gitdir: (.+)/.exec(readFileSync(path, "utf8"))?.[1];
  return target && resolve(checkoutRoot, target.trim());
}

/** For the root of a linked worktree, the checkout that it was made from. */
export function mainCheckout(folder: string): string | undefined {
  return /^(.*)\/\.git\/worktrees\/[^/]+$/.exec(gitFolder(folder) ?? "")?.[1];
}

/** Whether a checkout is a submodule of the one around it. */
export function isSubmodule(checkoutRoot: string, around: string): boolean {
  const entry = `path = ${relative(around, checkoutRoot)}`;
  const listed = readText(join(around, ".gitmodules")) ?? "";
  return listed.split("\n").some((line) => line.trim() === entry);
}

/** Git's folder that all worktrees of a repository share. */
export function commonGitFolder(checkoutRoot: string): string | undefined {
  const own = gitFolder(checkoutRoot);
  if (!own || !existsSync(join(own, "HEAD"))) return undefined;
  const link = join(own, "commondir");
  return existsSync(link) ? resolve(own, readFileSync(link, "utf8").trim()) : own;
}

/** The root's counterpart in the main checkout, which is the same for all worktrees of a project. */
export function sharedRoot(root: string): string {
  const top = gitRoot(root);
  const main = top && mainCheckout(top);
  return top && main ? join(realPath(main), relative(top, root)) : root;
}

export function gitFolderAbove(folder: string): string | undefined {
  const root = gitRoot(folder);
  return root && gitFolder(root);
}

/** Whether the file system takes names in either letter case for one, as git has found when it made the clone. */
export function ignoresCase(folder: string): boolean {
  const top = gitRoot(folder);
  const git = top && commonGitFolder(top);
  return Boolean(git) && /^\s*ignorecase\s*=\s*true/im.test(readText(`${git}/config`) ?? "");
}
