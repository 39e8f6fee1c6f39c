import { dirname, join } from "node:path";
import { readJsonCache, writeCache } from "../support/cache.ts";
import { stampOf } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { ancestors, isInside } from "../support/paths.ts";
import { findProgram } from "../support/programs.ts";
import { cacheFolder } from "../support/user_folders.ts";
import { commonGitFolder, gitRoot } from "./checkouts.ts";
import { GIT_WAIT_MS, INERT_GIT } from "./git_limits.ts";

/** Whether git ignores a file of a checkout. Every hook in a worktree asks, so the answer is kept. */
export function isIgnored(path: string): boolean {
  const top = gitRoot(path) ?? dirname(path);
  const ruleFiles = ancestors(dirname(path)).filter((folder) => isInside(top, folder))
    .map((folder) => join(folder, ".gitignore"));
  const stamp = [...ruleFiles, join(commonGitFolder(top) ?? top, "info/exclude")].map(stampOf)
    .join();
  const cache = join(cacheFolder(), `${fingerprint(path)}.ignored`);
  const known = readJsonCache(cache);
  if (known.stamp === stamp) return known.isIgnored === true;

  const git = findProgram("git");
  if (!git) return false;
  // A static import would slow the start of every hook.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { status } = spawnSync(git, [...INERT_GIT, "check-ignore", "--quiet", path], {
    cwd: top,
    stdio: "ignore",
    timeout: GIT_WAIT_MS,
  });
  if (status !== null) writeCache(cache, JSON.stringify({ stamp, isIgnored: status === 0 }));
  return status === 0;
}
