import { gitRoot } from "./checkouts.ts";
import { askGit, DEFAULT_BRANCHES, type GitOptions, hasRemote, runGit } from "./git.ts";

export const LONG_WAIT = { waitMs: 60_000 };

/** What a git command printed. Throws with git's own reason. */
export function gitOutputOrThrow(cwd: string, args: string[]): string {
  const { status, stdout, stderr } = runGit(cwd, args, LONG_WAIT);
  if (status !== 0) throw new Error(`git says: ${stderr.trim() || "nothing, and failed"}`);
  return stdout.toString();
}

export function commitOf(root: string, ref: string): string | undefined {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  return askGit(root, args, LONG_WAIT)?.trim();
}

/** The default branch, as the remote has it and as this clone does. */
function defaultBranchRefs(root: string, options?: GitOptions): string[] {
  const rows = askGit(root, [
    "for-each-ref",
    "--format=%(refname) %(symref)",
    "refs/remotes/origin",
    "refs/heads",
  ], options) ?? "";
  const named = /^refs\/remotes\/origin\/HEAD refs\/remotes\/origin\/(.+)/m.exec(rows)?.slice(1) ??
    [];
  return [...named, ...DEFAULT_BRANCHES].map((name) =>
    [`refs/remotes/origin/${name}`, `refs/heads/${name}`].filter((ref) => rows.includes(`${ref} `))
  )
    .find(({ length }) => length > 0) ?? [];
}

/**
 * The files at or below a path that the default branch has. Undefined for a clone that has not fetched
 * it. In a repository without a remote or such a branch, HEAD stands in.
 */
export function filesOfDefaultBranch(
  root: string,
  path: string,
  options?: GitOptions,
): string[] | undefined {
  const refs = defaultBranchRefs(root, options);
  if (refs.length === 0 && hasRemote(root)) return undefined;
  return (refs.length > 0 ? refs : ["HEAD"]).flatMap((ref) =>
    askGit(
      root,
      ["--literal-pathspecs", "ls-tree", "-rz", "--name-only", ref, "--", path || "."],
      options,
    )?.split("\0").filter(Boolean) ?? []
  );
}

/** The commit that a ref names, or by default the default branch's tip. */
function tipOf(root: string, ref: string | undefined): { commit: string; name: string } {
  if (!gitRoot(root)) throw new Error(`${root} is not in a git repository. Run: git init`);
  gitOutputOrThrow(root, ["rev-parse", "--git-dir"]);
  const name = ref ?? defaultBranchRefs(root, LONG_WAIT)[0];
  if (!name) {
    throw new Error(
      "there is no default branch to compare with. Give a commit, or fetch that branch.",
    );
  }
  const commit = commitOf(root, name);
  if (!commit) throw new Error(`git knows no commit "${ref}". Give a branch, a tag or a commit.`);
  return { commit, name: name.replace(/^refs\/(?:heads|remotes)\//, "") };
}

/** The commit at which HEAD left a ref, by default the default branch. */
export function forkPoint(root: string, ref: string | undefined): { commit: string; name: string } {
  const { commit: tip, name } = tipOf(root, ref);
  const commit = askGit(root, ["merge-base", "HEAD", tip], LONG_WAIT)?.trim();
  if (commit) return { commit, name };
  throw new Error(
    `HEAD and ${name} have no commit in common here. In a shallow clone, run: git fetch --unshallow`,
  );
}

/** The commit that changes are counted from: by default the merge base with the default branch. */
export function baseCommit(root: string, ref: string | undefined): string {
  return (ref === undefined ? forkPoint : tipOf)(root, ref).commit;
}
