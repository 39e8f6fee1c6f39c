/** The folders that a repository has been checked out in. Git's own folder keeps them, and so they outlast a rename. */

import { readdirSync } from "node:fs";
import { readCache, writeCache } from "../support/cache.ts";
import { unlessMissing } from "../support/errors.ts";
import { readText } from "../support/files.ts";
import { dirname, join, relative, resolve } from "../support/paths.ts";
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
function present(top: string): string[] {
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

/** Where the project was when hardwon first met it. Its private files are named after that. */
export function firstRoot(root: string): string {
  return counterparts(root, noted)[0] ?? sharedRoot(root);
}

/** The project's root in each checkout that its repository has, or has had. */
export function rootsEver(root: string): string[] {
  return [root, ...counterparts(root, (top) => [...noted(top), ...present(top)])];
}

/** Notes the checkouts that are there now, and returns the project's root in those that are new. */
export function noteCheckouts(root: string): string[] {
  return counterparts(root, (top) => {
    const [path, known] = [listPath(top), noted(top)];
    const all = [...new Set([...known, ...present(top)])];
    return path && all.length > known.length && writeCache(path, `${all.join("\n")}\n`)
      ? all.slice(known.length)
      : [];
  });
}
