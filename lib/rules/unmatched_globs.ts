import { existsSync, globSync } from "node:fs";
import { gitRoot } from "../project/checkouts.ts";
import { listPaths, visibleFiles } from "../project/git.ts";
import type { Project } from "../project/project.ts";
import { globMatcher } from "../support/glob.ts";
import { join } from "../support/paths.ts";
import type { Rule } from "./rule.ts";

const listed = new Map<string, string[] | undefined>();

/** The globs of these rules that match no file of the checkout. One that git ignores counts as a file. */
export function globsWithoutFiles({ checkout }: Project, rules: Rule[]): string[] {
  const globs = rules.flatMap((
    rule,
  ) => [...rule.on === "file" ? [rule.pattern] : [], ...rule.in ?? []]);
  if (globs.length === 0) return [];
  if (!listed.has(checkout)) {
    const ignored = listPaths(checkout, "ls-files", [
      "--others",
      "--ignored",
      "--exclude-standard",
      "--directory",
    ]);
    listed.set(
      checkout,
      gitRoot(checkout)
        ? visibleFiles(checkout)?.concat(ignored ?? [])
        : globSync("**", { cwd: checkout, exclude: ["**/node_modules"] }),
    );
  }
  const files = listed.get(checkout);
  return [...new Set(globs)].filter((glob) => {
    const fits = globMatcher(glob);
    const isThere = (file: string): boolean =>
      (file.endsWith("/") ? glob.startsWith(file) || fits(file.slice(0, -1)) : fits(file)) &&
      existsSync(join(checkout, file));
    return files !== undefined && !files.some(isThere);
  });
}
