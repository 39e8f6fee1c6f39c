import { existsSync } from "node:fs";
import { basename } from "node:path";
import process from "node:process";
import { readText, sizeOf } from "../support/files.ts";
import { dirname, join } from "../support/paths.ts";
import { findProgram } from "../support/programs.ts";
import { gitFolderAbove } from "./checkouts.ts";

export const DEFAULT_BRANCHES = [
  "main",
  "master",
  "trunk",
  "develop",
  "development",
  "dev",
  "default",
];

const GIT_WAIT_MS = 1000;
/** For a command that has git read the whole store, or all its versions. */
export const SEARCH_WAIT_MS = 5000;
const MAX_OUTPUT_BYTES = 512 * 1024 * 1024;
/** Flags against the settings with which a repository's config could start a program. */
const INERT_GIT = [
  "core.fsmonitor=false",
  "log.showSignature=false",
  "safe.bareRepository=explicit",
]
  .flatMap((setting) => ["-c", setting]);

export interface GitOptions {
  waitMs?: number;
  input?: string;
}

/** Git sets these for its hooks. They would make whichever folder we run git in pass for the top. */
const HOOK_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_PREFIX"];

/** What git printed, and its exit code, which is null where it is missing or was too slow. */
export function runGit(
  cwd: string,
  args: string[],
  { waitMs = GIT_WAIT_MS, input = "" }: GitOptions = {},
): { status: number | null; stdout: Buffer; stderr: string } {
  const git = findProgram("git");
  if (!git || !existsSync(cwd)) {
    return { status: null, stdout: Buffer.alloc(0), stderr: "git is not on PATH" };
  }
  for (const name of HOOK_VARIABLES) delete process.env[name];
  // A static import would slow the start of every hook.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { status, stdout, stderr, error } = spawnSync(git, [...INERT_GIT, ...args], {
    cwd,
    input,
    timeout: waitMs,
    killSignal: "SIGKILL",
    windowsHide: true,
    maxBuffer: MAX_OUTPUT_BYTES,
    env: { ...process.env, GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1" },
  });
  return {
    status: status ?? null,
    stdout: stdout ?? Buffer.alloc(0),
    stderr: error?.message ?? String(stderr),
  };
}

/** What a git command printed, or undefined where git is missing, fails or is slow. */
export function askGit(cwd: string, args: string[], options?: GitOptions): string | undefined {
  const { status, stdout } = runGit(cwd, args, options);
  return status === 0 ? stdout.toString() : undefined;
}

/** The branch that is checked out or being rebased. Empty where there is none. */
export function currentBranch(folder: string): string {
  const git = gitFolderAbove(folder);
  if (!git) return "";
  const branch = ["HEAD", "rebase-merge/head-name", "rebase-apply/head-name"].values()
    .map((name) => /refs\/heads\/(.+)/.exec(readText(join(git, name)) ?? "")?.[1]).find(Boolean) ??
    "";
  // A reftable repository keeps this placeholder in HEAD.
  return branch === ".invalid"
    ? askGit(folder, ["branch", "--show-current"])?.trim() ?? ""
    : branch;
}

/** The current branch, unless it is a default one, whose name says nothing about the work. */
export function topicBranch(folder: string): string | undefined {
  const branch = currentBranch(folder);
  const remoteHead = readText(join(gitFolderAbove(folder) ?? folder, "refs/remotes/origin/HEAD"));
  return DEFAULT_BRANCHES.includes(branch) || remoteHead?.trim().endsWith(`origin/${branch}`)
    ? undefined
    : branch;
}

export function listPaths(cwd: string, command: string, args: string[]): string[] | undefined {
  return askGit(cwd, [command, "-z", ...args])?.split("\0").filter(Boolean);
}

/** The files below the folder that fit a pathspec, tracked or new but not ignored. */
export function visibleFiles(folder: string, ...pathspecs: string[]): string[] | undefined {
  return listPaths(folder, "ls-files", [
    "--cached",
    "--others",
    "--exclude-standard",
    "--",
    ...pathspecs,
  ]);
}

export function filesNamed(folder: string, name: string): string[] | undefined {
  return visibleFiles(folder, `:(glob)**/${name.replace(/[*?[\]\\]/g, "\\$&")}`);
}

export function trackingOf(path: string): "untracked" | "unchanged" | "changed" {
  const listed = listPaths(dirname(path), "ls-files", [
    "--cached",
    "--modified",
    basename(path),
  ]);
  // git lists a changed file twice, once as cached and once as modified.
  return listed?.length ? listed.length > 1 ? "changed" : "unchanged" : "untracked";
}

/** About 20,000 files. Beyond that, a hook cannot wait for git to list them. */
const LARGE_INDEX_BYTES = 2 * 1024 * 1024;

export function isLargeRepository(folder: string): boolean {
  const git = gitFolderAbove(folder);
  return git !== undefined && sizeOf(join(git, "index")) > LARGE_INDEX_BYTES;
}

export function hasRemote(folder: string): boolean {
  return Boolean(askGit(folder, ["remote"])?.trim());
}
