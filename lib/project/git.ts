import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readText, sizeOf } from "../support/files.ts";
import { findProgram } from "../support/programs.ts";
import { runProgram } from "../support/run_program.ts";
import { gitFolder, gitRoot } from "./checkouts.ts";

const DEFAULT_BRANCHES = ["main", "master", "trunk", "develop", "development", "dev", "default"];
const GIT_WAIT_MS = 1000;

function gitFolderAbove(folder: string): string | undefined {
  const root = gitRoot(folder);
  return root && gitFolder(root);
}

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

/** Changes with every commit, checkout and pull. Undefined outside a repository. */
export function historyStamp(folder: string): string | undefined {
  const git = gitFolderAbove(folder);
  return git && ["logs/HEAD", "HEAD", "reftable"]
    .map((name) => statSync(join(git, name), { throwIfNoEntry: false })?.mtimeMs).join();
}

/** What a git command printed, or undefined where git is missing, fails or is slow. */
export async function askGit(cwd: string, args: string[]): Promise<string | undefined> {
  const git = findProgram("git");
  if (!git) return undefined;
  // These settings would let a repository's config start a program.
  const inert = ["-c", "core.fsmonitor=false", "-c", "log.showSignature=false"];
  const result = await runProgram(git, [...inert, "-c", "safe.bareRepository=explicit", ...args], {
    cwd,
    deadline: Date.now() + GIT_WAIT_MS,
    env: { GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1" },
  }).catch(() => undefined);
  return result?.ok ? result.stdout : undefined;
}

async function listPaths(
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
