/** The rules that a change to a file meets. It is judged by the checkout that the file is in. */

import { statSync } from "node:fs";
import type { FileChange } from "../agents/event.ts";
import { filesOfDefaultBranch } from "../project/base_commit.ts";
import { currentBranch } from "../project/git.ts";
import { pathInProject, type Project, projectAfterMove } from "../project/project.ts";
import { readText } from "../support/files.ts";
import { once } from "../support/once.ts";
import { dirname, realPath, resolve } from "../support/paths.ts";
import { mayHold } from "./content.ts";
import type { RuleHit } from "./match.ts";
import { mayMeetPath } from "./quick.ts";
import { narrowed, type RuledLesson } from "./rule.ts";

export interface CallSite {
  project: Project;
  cwd: string;
  /** The rules that hold in a checkout. */
  rulesOf(project: Project): Promise<RuledLesson[]>;
}

const MAX_FILE_BYTES = 8 * 1024 * 1024;

export function textOfFile(path: string): string {
  const stat = statSync(path, { throwIfNoEntry: false });
  return stat?.isFile() && stat.size <= MAX_FILE_BYTES ? readText(path) ?? "" : "";
}

/** An edit is applied to its file, since a word may begin outside of it. Failing that, its own texts stand in. */
function textsAround(
  path: string,
  { content, replacements = [] }: FileChange,
): { before: string; after: string } {
  let before = textOfFile(path);
  let after = content ?? before;
  for (const { from, to, isEverywhere } of replacements) {
    if (from !== "" && after.includes(from)) {
      after = after[isEverywhere ? "replaceAll" : "replace"](from, () => to);
    } else [before, after] = [`${before}\n${from}`, `${after}\n${to}`];
  }
  return { before, after };
}

/** A file goes by its own name and, through a link, by its target's. */
export function placesOf(usual: Project, file: string): { project: Project; path: string }[] {
  return [...new Set([file, realPath(file)])].flatMap((name) => {
    const project = projectAfterMove(usual, dirname(name));
    const path = pathInProject(project, name);
    return path === undefined ? [] : [{ project, path }];
  });
}

export function changeIn(
  { checkout }: Project,
  path: string,
): { path: string; existing(): string[] } {
  return { path, existing: once(() => filesOfDefaultBranch(checkout, path)) };
}

export async function hitsOfChanges(
  { project: usual, cwd, rulesOf }: CallSite,
  changes: FileChange[],
): Promise<RuleHit[]> {
  const hits: RuleHit[] = [];
  for (const change of changes) {
    const file = resolve(cwd, change.path);
    const texts = once(() => textsAround(file, change));
    for (const { project, path } of placesOf(usual, file)) {
      const likely = narrowed(
        await rulesOf(project),
        (rule) =>
          rule.on === "content"
            ? mayHold(change.content ?? texts().after, rule.pattern)
            : mayMeetPath(rule, path),
      );
      if (likely.length === 0) continue;
      const { hitsOf } = await import("./match.ts");
      hits.push(
        ...hitsOf(likely, [{
          change: { ...changeIn(project, path), texts },
          branches: () => [currentBranch(project.checkout)],
        }]),
      );
    }
  }
  return hits;
}
