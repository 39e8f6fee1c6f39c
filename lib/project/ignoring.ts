/** Whether git ignores a path, and by which rule. */

import { homedir } from "node:os";
import { cached, readCache } from "../support/cache.ts";
import { stampOf } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { ancestors, dirname, isInside, join, resolve } from "../support/paths.ts";
import { xdgFolder } from "../support/user_folders.ts";
import { commonGitFolder, gitRoot } from "./checkouts.ts";
import { runGit } from "./git.ts";

export interface IgnoreRule {
  /** Relative for a file in the repository, and absolute for the user's own. */
  file: string;
  line: number;
  pattern: string;
}

/** The files that can change git's answer. */
function ruleFilesFor(top: string, path: string): string[] {
  const git = commonGitFolder(top) ?? top;
  const personal = join(xdgFolder("XDG_CONFIG_HOME", ".config"), "git");
  const configs = [join(git, "config"), join(homedir(), ".gitconfig"), join(personal, "config")];
  const named = configs.flatMap((config) =>
    /^\s*excludesFile\s*=\s*"?([^"\r\n]+)/im.exec(String(readCache(config)))?.[1] ?? []
  );
  return [
    ...ancestors(dirname(path)).filter((folder) => isInside(top, folder))
      .map((folder) => join(folder, ".gitignore")),
    join(git, "info/exclude"),
    join(personal, "ignore"),
    ...configs.slice(1),
    ...named.map((file) => resolve(top, file.trim().replace(/^~(?=\/)/, homedir()))),
  ];
}

function askForRule(top: string, path: string): IgnoreRule | null | undefined {
  const args = ["check-ignore", "--verbose", "-z", "--stdin"];
  const { status, stdout } = runGit(top, args, { input: `${path}\0` });
  if (status === null) return undefined;
  const [file, line, pattern = ""] = stdout.toString().split("\0");
  return file && !pattern.startsWith("!") ? { file, line: Number(line), pattern } : null;
}

/** The answer is cached, since hooks ask. */
export function ignoreRuleFor(path: string): IgnoreRule | undefined {
  const top = gitRoot(path) ?? dirname(path);
  const stamp = ruleFilesFor(top, path).map(stampOf).join();
  return cached(`${fingerprint(path)}.ignored.json`, stamp, () => askForRule(top, path)) ??
    undefined;
}

export function isIgnored(path: string): boolean {
  return ignoreRuleFor(path) !== undefined;
}

export function placeOfRule({ file, line }: IgnoreRule): string {
  return `line ${line} of ${file}`;
}
