/** The facts about branches that a rule needs, from git. Each is asked for only when it is needed. */

import { existsSync } from "node:fs";
import { askGit, currentBranch, listPaths } from "../project/git.ts";
import { once } from "../support/once.ts";
import { join } from "../support/paths.ts";
import type { Repository } from "./branches.ts";

function readConfig(folder: string): Map<string, string[][]> {
  const rows = askGit(folder, ["config", "-z", "--get-regexp", "^(push|branch|remote)\\."]) ?? "";
  return Map.groupBy(rows.split("\0").map((row) => row.split("\n")), ([key = ""]) => key);
}

export function repositoryAt(folder: string): Repository {
  const config = once(() => readConfig(folder));
  return {
    branch: () => currentBranch(folder),
    previousBranch: () => askGit(folder, ["rev-parse", "--abbrev-ref", "@{-1}"])?.trim() ?? "",
    config: (key) => config().get(key)?.map(([, value = ""]) => value) ?? [],
    isFile: (name) =>
      Boolean(
        existsSync(join(folder, name)) || listPaths(folder, "ls-files", ["--", name])?.length,
      ) &&
      askGit(folder, ["show-ref", "--heads", "--", name]) === undefined,
  };
}
