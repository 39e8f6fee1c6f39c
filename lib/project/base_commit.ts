import { gitRoot } from "./checkouts.ts";
import { askGit, DEFAULT_BRANCHES } from "./git.ts";

export const LONG_WAIT = { waitMs: 60_000 };

function commitOf(root: string, ref: string): string | undefined {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  return askGit(root, args, LONG_WAIT)?.trim();
}

export function mergeBase(root: string, commit: string): string | undefined {
  return askGit(root, ["merge-base", "HEAD", commit], LONG_WAIT)?.trim();
}

/** The commit that changes are counted from: by default the merge base with the default branch. */
export function baseCommit(root: string, ref: string | undefined): string {
  if (!gitRoot(root)) throw new Error(`${root} is not in a git repository. Run: git init`);
  if (ref !== undefined) {
    const commit = commitOf(root, ref);
    if (!commit) throw new Error(`git knows no commit "${ref}". Give a branch, a tag or a commit.`);
    return commit;
  }
  for (
    const name of ["origin/HEAD", ...DEFAULT_BRANCHES.flatMap((name) => [`origin/${name}`, name])]
  ) {
    const tip = commitOf(root, name);
    const base = tip && mergeBase(root, tip);
    if (base) return base;
  }
  throw new Error(
    "there is no merge base with a default branch. Give a commit, or fetch more history.",
  );
}
