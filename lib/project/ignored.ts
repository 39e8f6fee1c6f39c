import { dirname, join } from "node:path";
import { cached } from "../support/cache.ts";
import { stampOf } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { ancestors, isInside } from "../support/paths.ts";
import { xdgFolder } from "../support/user_folders.ts";
import { commonGitFolder, gitRoot } from "./checkouts.ts";
import { runGit } from "./git.ts";

/** The rule by which git ignores a file, as `FILE:LINE:PATTERN`, or "". Hooks ask, so the answer is kept. */
export function ignoringRuleOf(path: string): string {
  const top = gitRoot(path) ?? dirname(path);
  const ruleFiles = ancestors(dirname(path)).filter((folder) => isInside(top, folder))
    .map((folder) => join(folder, ".gitignore"));
  const personal = join(xdgFolder("XDG_CONFIG_HOME", ".config"), "git/ignore");
  const stamp = [...ruleFiles, join(commonGitFolder(top) ?? top, "info/exclude"), personal].map(
    stampOf,
  )
    .join();
  return cached(`${fingerprint(path)}.ignoring`, stamp, () => {
    const { status, stdout } = runGit(top, ["check-ignore", "--verbose", path]);
    const [rule = ""] = stdout.toString().split("\t");
    return status === null ? undefined : /^.*?:\d+:!/.test(rule) ? "" : rule;
  }) ?? "";
}

export function isIgnored(path: string): boolean {
  return ignoringRuleOf(path) !== "";
}
