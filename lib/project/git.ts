import { basename, dirname, join } from "node:path";
import { readText, sizeOf } from "../support/files.ts";
import { findProgram } from "../support/programs.ts";
import { runProgram } from "../support/run_program.ts";
import { gitFolderAbove } from "./checkouts.ts";
import { GIT_WAIT_MS, INERT_GIT } from "./git_limits.ts";

export const DEFAULT_BRANCHES = [
  "main",
  "master",
  "trunk",
  "develop",
  "development",
  "dev",
  "default",
];

/** The checked-out branch, unless it is a default one, whose name says nothing about the work. */
export async function topicBranch(folder: string): Promise<string | undefined> {
  const git = gitFolderAbove(folder);
  if (!git) return undefined;
  const target = (file: string): string | undefined =>
    /^ref: refs\/(?:heads|remotes\/origin)\/(.+)/.exec(readText(join(git, file)) ?? "")?.[1];
  let branch = target("HEAD");
  // A reftable repository keeps this placeholder in HEAD.
  if (branch === ".invalid") branch = (await askGit(folder, ["branch", "--show-current"]))?.trim();
  const defaults = [...DEFAULT_BRANCHES, target("refs/remotes/origin/HEAD")];
  return defaults.includes(branch) ? undefined : branch;
}

/** What a git command printed, or undefined where git is missing, fails or is slow. */
export async function askGit(
  cwd: string,
  args: string[],
  { waitMs = GIT_WAIT_MS, input = "" } = {},
): Promise<string | undefined> {
  const git = findProgram("git");
  if (!git) return undefined;
  const result = await runProgram(git, [...INERT_GIT, ...args], {
    cwd,
    input,
    deadline: Date.now() + waitMs,
    env: { GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1" },
  }).catch(() => undefined);
  return result?.ok ? result.stdout : undefined;
}

export async function listPaths(
  cwd: string,
  command: string,
  args: string[],
): Promise<string[] | undefined> {
  return (await askGit(cwd, [command, "-z", ...args]))?.split("\0").filter(Boolean);
}

/** The files below the folder with this name, tracked or new but not ignored. */
export function filesNamed(folder: string, name: string): Promise<string[] | undefined> {
  const pattern = `:(glob)**/${name.replace(/[*?[\]\\]/g, "\\$&")}`;
  return listPaths(folder, "ls-files", ["--cached", "--others", "--exclude-standard", pattern]);
}

export async function trackingOf(path: string): Promise<"untracked" | "unchanged" | "changed"> {
  const listed = await listPaths(dirname(path), "ls-files", [
    "--cached",
    "--modified",
    basename(path),
  ]);
  // A changed file is listed for each of the two flags.
  return listed?.length ? listed.length > 1 ? "changed" : "unchanged" : "untracked";
}

/** About 20,000 files. Beyond that, a hook cannot wait for git to list them. */
const LARGE_INDEX_BYTES = 2 * 1024 * 1024;

export function isLargeRepository(folder: string): boolean {
  const git = gitFolderAbove(folder);
  return git !== undefined && sizeOf(join(git, "index")) > LARGE_INDEX_BYTES;
}

export function markdownFilesIn(folder: string): Promise<string[] | undefined> {
  return listPaths(folder, "ls-files", [
    "--cached",
    "--others",
    "--exclude-standard",
    ":(icase)*.md",
  ]);
}
