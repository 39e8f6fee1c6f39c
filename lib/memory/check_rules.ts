/** Applies the content rules to what git says has changed. */

import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { baseCommit, LONG_WAIT, mergeBase } from "../project/base_commit.ts";
import { askGit, currentBranch } from "../project/git.ts";
import type { Project } from "../project/project.ts";
import { withoutBlock } from "../rules/block.ts";
import { additions, mayHold } from "../rules/content.ts";
import { coversPath } from "../rules/files.ts";
import type { Hit } from "../rules/match.ts";
import { holdsOn, narrowed } from "../rules/rule.ts";
import { ruledLessons } from "./rules.ts";

export interface Finding extends Hit {
  path: string;
  line: number;
}

/** The blobs are absent for a new file, and for one that is only in the work tree. */
interface ChangedFile {
  path: string;
  before?: string;
  after?: string;
}

function changedFiles(checkout: string, since: string | undefined): ChangedFile[] {
  const range = since ? [since] : ["--cached"];
  const raw = askGit(checkout, [
    "diff",
    "--raw",
    "-z",
    "-M",
    "--no-abbrev",
    "--relative",
    "--diff-filter=d",
    "--ignore-submodules",
    ...range,
    "--",
  ], LONG_WAIT);
  const untracked = since
    ? askGit(checkout, ["ls-files", "-z", "--others", "--exclude-standard"], LONG_WAIT)
    : "";
  if (raw === undefined || untracked === undefined) {
    throw new Error("git could not list the changes. See what git diff says.");
  }
  const blob = (id: string | undefined): string | undefined =>
    /^0+$/.test(id ?? "0") ? undefined : id;
  const rows = raw.matchAll(/:\d+ \d+ (\w+) (\w+) (?:[RC]\d*\0[^\0]*|\w+)\0([^\0]*)\0/g);
  return [
    ...rows.map(([, before, after, path = ""]) => ({
      path,
      before: blob(before),
      after: since ? undefined : blob(after),
    })),
    ...untracked.split("\0").filter(Boolean).map((path) => ({ path })),
  ];
}

function textOf(checkout: string, blob: string): string {
  const text = askGit(checkout, ["cat-file", "blob", blob], LONG_WAIT);
  if (text === undefined) {
    throw new Error(`git could not read ${blob}. Fetch more history, and try again.`);
  }
  return text;
}

/** In the index, or else in the work tree since the point where it left a commit. */
export async function checkRules(
  project: Project,
  scope: { isStaged: boolean; ref?: string },
): Promise<Finding[]> {
  const { checkout } = project;
  const ruled = narrowed(
    await ruledLessons(project),
    (rule) => rule.on === "content" && holdsOn(rule, () => currentBranch(checkout)),
  );
  const base = scope.isStaged ? undefined : baseCommit(checkout, scope.ref);
  const since = base && (mergeBase(checkout, base) ?? base);
  return (ruled.length > 0 ? changedFiles(checkout, since) : []).flatMap(
    ({ path, before, after }) => {
      const concerned = narrowed(ruled, (rule) => coversPath(rule, path));
      const file = join(checkout, path);
      if (
        concerned.length === 0 || !(after || lstatSync(file, { throwIfNoEntry: false })?.isFile())
      ) return [];
      const now = withoutBlock(after ? textOf(checkout, after) : readFileSync(file, "utf8"));
      const likely = now.includes("\0")
        ? []
        : narrowed(concerned, ({ pattern }) => mayHold(now, pattern));
      const earlier = before && likely.length > 0 ? withoutBlock(textOf(checkout, before)) : "";
      return likely.flatMap(({ lesson, rules }) =>
        rules.flatMap((rule) =>
          additions(earlier, now, rule.pattern).map(({ line }) => ({ lesson, rule, path, line }))
        )
      ).sort((a, b) => a.line - b.line);
    },
  );
}
