/** The file that a call changes: its text, and the checkouts whose rules judge it. */

import { statSync } from "node:fs";
import type { FileChange } from "../agents/event.ts";
import { pathInProject, type Project, projectAfterMove } from "../project/project.ts";
import { readText } from "../support/files.ts";
import { dirname, realPath } from "../support/paths.ts";

const MAX_FILE_BYTES = 8 * 1024 * 1024;

export function textOfFile(path: string): string {
  const stat = statSync(path, { throwIfNoEntry: false });
  return stat?.isFile() && stat.size <= MAX_FILE_BYTES ? readText(path) ?? "" : "";
}

/** An edit is applied to its file, since a word may begin outside of it. Failing that, its own texts stand in. */
export function textsAround(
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
