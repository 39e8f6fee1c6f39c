/** Makes git merge the store's files with `hardwon merge`, in this clone alone. */

import { existsSync, mkdirSync } from "node:fs";
import { commonGitFolder } from "../project/checkouts.ts";
import { askGit } from "../project/git.ts";
import { checkoutAround, STORE_FOLDERS } from "../project/project.ts";
import { readText } from "../support/files.ts";
import { dirname, join } from "../support/paths.ts";
import { binaryIn, findProgram, isProgram, ownFolder } from "../support/programs.ts";
import { shellWord } from "../support/text.ts";
import { ACTIVE, LESSON_FILES } from "./files.ts";
import { appendMissingLines } from "./git_rules.ts";
import { repositoryOf, type Store } from "./store.ts";

const ATTRIBUTES = STORE_FOLDERS.flatMap((folder) =>
  LESSON_FILES.map((name) => `**/${folder}/${name} merge=hardwon`)
);
const CONFIGURED = /^\s*driver = "?'?((?:\w:)?\/.*?)'? merge %O/m;

/** Where the program is gone or fails, git merges by union, as it does without hardwon. */
function driverFor(program: string): string {
  return `${
    shellWord(program).replaceAll("%", "%%")
  } merge %O %A %B 2>/dev/null || git merge-file --union %A %O %B`;
}

function gitFolderOf(store: Store): string | undefined {
  const top = repositoryOf(store) && checkoutAround(store.root);
  return top && commonGitFolder(top);
}

/** It reads two small files and starts no git, since each session's start asks. */
export function hasMergeDriver(store: Store): boolean {
  const git = gitFolderOf(store);
  if (!git || !readText(join(git, "info/attributes"))?.includes("merge=hardwon")) return false;
  const program = CONFIGURED.exec(readText(join(git, "config")) ?? "")?.[1];
  return program !== undefined &&
    isProgram(program.replaceAll("%%", "%").replaceAll("'\\\\''", "'"));
}

/** The driver that git would use for the store's main file, such as `union`. */
export function mergeAttribute({ root, folder }: Store): string | undefined {
  return askGit(root, ["check-attr", "merge", "--", join(folder, ACTIVE)])?.trim().split(" ").at(
    -1,
  );
}

/** Does nothing where git's folder is closed, or where a person has chosen another way to merge. */
export function setUpMergeDriver(store: Store): void {
  try {
    const git = gitFolderOf(store);
    const isWanted = git && existsSync(join(dirname(store.folder), ".gitattributes")) &&
      !hasMergeDriver(store);
    const program = isWanted &&
      [binaryIn(ownFolder()), findProgram("hardwon") ?? ""].find(isProgram);
    if (!program || !["union", "hardwon"].includes(mergeAttribute(store) ?? "")) return;
    // The config comes first, since an attribute that names no driver would bring conflicts.
    if (
      askGit(store.root, ["config", "--local", "merge.hardwon.driver", driverFor(program)]) ===
        undefined
    ) return;
    mkdirSync(join(git, "info"), { recursive: true });
    appendMissingLines(join(git, "info/attributes"), ATTRIBUTES);
  } catch { /* Git then merges by union, and doctor says so. */ }
}
