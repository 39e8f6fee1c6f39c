import { existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import process from "node:process";

export interface Project {
  /** The folder that holds the store. */
  root: string;
  /** Where the files are being edited: the root, or a temporary worktree of it. */
  checkout: string;
}

/** The folder and all above it, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** The store's folder: Lavra's older `.beads/memory` only where that alone holds lessons. */
export function storeFolder(root: string): string {
  const current = join(root, ".lavra", "memory"), older = join(root, ".beads", "memory");
  const holdsLessons = (folder: string): boolean => existsSync(join(folder, "knowledge.jsonl"));
  return !holdsLessons(current) && holdsLessons(older) ? older : current;
}

export function hasStore(root: string): boolean {
  return existsSync(storeFolder(root));
}

export function gitRoot(folder: string): string | undefined {
  return ancestors(folder).find((candidate) => existsSync(join(candidate, ".git")));
}

/** Git's own folder for a checkout. In a worktree or submodule, `.git` is a file that names it. */
export function gitFolder(checkoutRoot: string): string | undefined {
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

/** Claude Code deletes these worktrees, so their lessons belong to the checkout around them. */
const TEMPORARY_WORKTREE = /^(.+?)(?:\/\.claude\/worktrees\/[^/]+)+/;

function nearestRoot(folder: string): string {
  const found = ancestors(folder).find((candidate) =>
    hasStore(candidate) || mainCheckout(candidate)
  );
  return found ?? gitRoot(folder) ?? folder;
}

/** The project that a folder belongs to. */
export function findProject(cwd: string): Project {
  const lasting = (path: string): string => resolve(path).replace(TEMPORARY_WORKTREE, "$1");
  const declared = process.env.CLAUDE_PROJECT_DIR;
  const root = declared ? lasting(declared) : nearestRoot(lasting(cwd));
  const [worktree, around] = TEMPORARY_WORKTREE.exec(resolve(cwd)) ?? [];
  const inWorktree = worktree && around && isInside(around, root);
  return { root, checkout: inWorktree ? join(worktree, relative(around, root)) : root };
}

export function isInside(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== "..";
}

/**
 * Returns a path below the root after checking that no step of it is a link or a device. A cloned
 * repository could otherwise aim our reads and writes at any file, `.git/config` included.
 */
export function withoutLinks(root: string, path: string): string {
  for (let step = path; step.length > root.length; step = dirname(step)) {
    const stat = lstatSync(step, { throwIfNoEntry: false });
    if (stat && !stat.isFile() && !stat.isDirectory()) {
      throw new Error(
        `${step} is a symlink or special file, which hardwon does not follow. ` +
          "Replace it with an ordinary file or folder.",
      );
    }
  }
  return path;
}
