/**
 * Makes git merge the three files with `hardwon merge`, in this clone alone. The driver takes the name
 * `union`, since other git clients know that one and would report a conflict under any other.
 */

import { existsSync } from "node:fs";
import { gitOutputOrThrow } from "../project/base_commit.ts";
import { commonGitFolder } from "../project/checkouts.ts";
import { askGit } from "../project/git.ts";
import { checkoutAround, hasFilePerLesson } from "../project/project.ts";
import { readText, replaceFile, sizeOf } from "../support/files.ts";
import { dirname, join } from "../support/paths.ts";
import { binaryIn, findProgram, isProgram, ownFolder } from "../support/programs.ts";
import { shellWord } from "../support/text.ts";
import { ACTIVE } from "./files.ts";
import { repositoryOf, type Store } from "./store.ts";

const SETTING = "merge.union.driver";
const CONFIGURED = /^\s*driver = "?case %P in \S+ '?((?:\w:)?\/.*?)'? merge %O/m;

/** Any other file, and ours where the program is gone or fails, is merged by union as before. */
function driverFor(program: string): string {
  const merge = `${shellWord(program).replaceAll("%", "%%")} merge %O %A %B 2>/dev/null`;
  return `case %P in *memory/knowledge*.jsonl) ${merge} && exit;; esac; git merge-file --union %A %O %B`;
}

function gitFolderOf(store: Store): string | undefined {
  const top = repositoryOf(store) && checkoutAround(store.root);
  return top && commonGitFolder(top);
}

function configuredProgram(git: string): string | undefined {
  return CONFIGURED.exec(readText(join(git, "config")) ?? "")?.[1]
    ?.replaceAll("%%", "%").replaceAll("'\\\\''", "'");
}

/** It starts no git, since each session's start asks. */
export function hasMergeDriver(store: Store): boolean {
  const git = gitFolderOf(store);
  const program = git && configuredProgram(git);
  return program !== undefined && isProgram(program);
}

/** A store that has only ever had a file for each lesson has nothing for the driver to merge. */
export function needsMergeDriver(store: Store): boolean {
  return !hasFilePerLesson(store.folder) || sizeOf(join(store.folder, ACTIVE)) > 0;
}

/** The driver that git would use for the store's main file, such as `union`. */
export function mergeAttribute({ root, folder }: Store): string | undefined {
  return askGit(root, ["check-attr", "merge", "--", join(folder, ACTIVE)])?.trim().split(" ").at(
    -1,
  );
}

/** Release 0.4.0 gave its driver a name of its own, in the clone's attributes. */
const NAMED_DRIVER = /^.* merge=hardwon\r?(?:\n|$)/gm;

function hasNamedDriver(git: string): boolean {
  return readText(join(git, "info/attributes"))?.match(NAMED_DRIVER) != null;
}

function removeNamedDriver(root: string, git: string): void {
  const path = join(git, "info/attributes");
  // The attributes go first, since one that names no driver would bring conflicts.
  replaceFile(path, readText(path)?.replace(NAMED_DRIVER, "") ?? "");
  askGit(root, ["config", "--local", "--remove-section", "merge.hardwon"]);
}

/** Does nothing where git's folder is closed, or where a person has chosen another way to merge. */
export function setUpMergeDriver(store: Store): void {
  try {
    const git = gitFolderOf(store);
    if (git && hasNamedDriver(git)) removeNamedDriver(store.root, git);
    const isWanted = git && existsSync(join(dirname(store.folder), ".gitattributes")) &&
      needsMergeDriver(store) && !hasMergeDriver(store);
    const program = isWanted &&
      [binaryIn(ownFolder()), findProgram("hardwon") ?? ""].find(isProgram);
    if (!program || mergeAttribute(store) !== "union" || hasForeignDriver(store)) return;
    askGit(store.root, ["config", "--local", SETTING, driverFor(program)]);
  } catch { /* Git then merges by union, and doctor says so. */ }
}

export function hasForeignDriver(store: Store): boolean {
  const git = gitFolderOf(store);
  return git !== undefined && !configuredProgram(git) &&
    askGit(store.root, ["config", SETTING]) !== undefined;
}

/** Returns whether this clone had a driver of ours. */
export function removeMergeDriver(store: Store, isDryRun: boolean): boolean {
  const git = gitFolderOf(store);
  if (!git) return false;
  const [isNamed, isUnion] = [hasNamedDriver(git), configuredProgram(git) !== undefined];
  if (isNamed && !isDryRun) removeNamedDriver(store.root, git);
  if (isUnion && !isDryRun) gitOutputOrThrow(store.root, ["config", "--local", "--unset", SETTING]);
  return isNamed || isUnion;
}
