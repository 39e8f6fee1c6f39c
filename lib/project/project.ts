import { existsSync } from "node:fs";
import { homedir } from "node:os";
import process from "node:process";
import { fingerprint } from "../support/fingerprint.ts";
import { ancestors, dirname, isInside, join, realPath, relative } from "../support/paths.ts";
import { SYSTEM } from "../support/system.ts";
import { personalRoot } from "../support/user_folders.ts";
import { commonGitFolder, gitRoot, isSubmodule, mainCheckout, sharedRoot } from "./checkouts.ts";
import { isIgnored } from "./ignoring.ts";

export interface Project {
  /** The folder that holds the store. */
  root: string;
  /** Where the files are being edited: the root, or its counterpart in a worktree. */
  checkout: string;
}

/** Whether the hooks have anything to recall here. */
export function recallsIn({ root }: Project): boolean {
  return keepsMemory(root) || existsSync(personalRoot());
}

export const STORE_FOLDERS = [".lavra/memory", ".beads/memory"] as const;

/** Where a store has this folder, each lesson is written to a file of its own in it. */
export const LESSON_FOLDER = "lessons";

export function hasFilePerLesson(folder: string): boolean {
  return existsSync(join(folder, LESSON_FOLDER));
}

export function holdsLessons(folder: string): boolean {
  return existsSync(join(folder, "knowledge.jsonl")) || hasFilePerLesson(folder);
}

/** A path that git treats as it would the next lesson's file, for asking whether that is ignored. */
export function nextLessonPath(folder: string): string {
  return join(folder, hasFilePerLesson(folder) ? `${LESSON_FOLDER}/ID.jsonl` : "knowledge.jsonl");
}

/** The store's folder: Lavra's older `.beads/memory` only where that alone holds lessons. */
export function storeFolder(root: string): string {
  const current = join(root, STORE_FOLDERS[0]);
  const older = join(root, STORE_FOLDERS[1]);
  return !holdsLessons(current) && holdsLessons(older) ? older : current;
}

export function hasStore(root: string): boolean {
  return existsSync(storeFolder(root));
}

/** The journal of a store. It lies in git's own folder, which no command on a work tree touches. */
export function journalPath(root: string): string | undefined {
  const top = checkoutAround(root);
  const git = top && commonGitFolder(top);
  return top && git && join(git, "hardwon", `${fingerprint(relative(top, root))}.jsonl`);
}

function hasJournal(root: string): boolean {
  const path = journalPath(root);
  return path !== undefined && existsSync(path);
}

/** Whether there is anything to recall, if only from a store that `git clean` has removed. */
export function hasLessons(root: string): boolean {
  return hasStore(root) || hasJournal(root);
}

function isHome(folder: string): boolean {
  return folder === realPath(homedir());
}

/** The checkout that a folder is in. A repository of dotfiles holds no project but the home. */
export function checkoutAround(folder: string): string | undefined {
  const top = gitRoot(folder);
  return top && top !== folder && isHome(top) ? undefined : top;
}

/** The `.beads` folder that bd would find from here, by the places where it looks. */
export function beadsFolder(root: string): string | undefined {
  const top = checkoutAround(root) ?? root;
  const places = [...ancestors(root).filter((folder) => isInside(top, folder)), mainCheckout(top)];
  // bd keeps files of its own in the home folder, where only a database makes a project.
  const sign = (folder: string): string => isHome(folder) ? ".beads/metadata.json" : ".beads";
  const found = places.find((folder) => folder && existsSync(join(folder, sign(folder))));
  return found && join(found, ".beads");
}

/** The hooks keep quiet in a project that has neither a store nor beads. */
export function keepsMemory(root: string): boolean {
  return hasLessons(root) || Boolean(process.env.BEADS_DIR || beadsFolder(root));
}

/** The folders whose store would serve this one, nearest first. */
function foldersInReach(folder: string): string[] {
  const reach: string[] = [];
  for (const candidate of ancestors(folder)) {
    if (candidate !== folder && isHome(candidate)) break;
    reach.push(candidate);
    if (!existsSync(join(candidate, ".git"))) continue;
    const main = mainCheckout(candidate);
    if (main && !isInside(candidate, main)) {
      return [...reach, ...foldersInReach(join(main, relative(candidate, folder)))];
    }
    const around = gitRoot(dirname(candidate));
    if (around && !isHome(around) && !isSubmodule(candidate, around)) break;
  }
  return reach;
}

/** A subagent's worktree is deleted after it, so its lessons belong to the checkout around it. */
const THROWAWAY_WORKTREE = /^(.+?)(?:\/\.claude\/worktrees\/agent-[^/]+)+/;

export function lastingFolder(folder: string): string {
  return folder.replace(THROWAWAY_WORKTREE, "$1");
}

/** The root's counterpart in the worktree that a folder is in, where that has no store to use. */
function checkoutFor(root: string, folder: string): string {
  const worktree = THROWAWAY_WORKTREE.exec(folder)?.[0] ?? gitRoot(folder);
  if (!worktree || isInside(worktree, root)) return root;
  const origin = [lastingFolder(worktree), mainCheckout(worktree)]
    .find((checkout) => checkout && isInside(checkout, root));
  return origin ? join(worktree, relative(origin, root)) : root;
}

/**
 * Whether a worktree uses the main checkout's store, because git ignores its own and it would be
 * lost with the worktree.
 */
function defersToMain(root: string): boolean {
  const shared = sharedRoot(root);
  if (shared === root || !hasStore(shared)) return false;
  const folder = storeFolder(root);
  return !holdsLessons(folder) || isIgnored(nextLessonPath(folder));
}

export function projectOf(folder: string): Project {
  const lasting = lastingFolder(folder);
  const reach = foldersInReach(lasting);
  const root = reach.find((candidate) => hasStore(candidate) && !defersToMain(candidate)) ??
    reach.findLast(hasJournal) ?? checkoutAround(lasting) ?? lasting;
  return { root, checkout: checkoutFor(root, folder) };
}

/** The project of a folder that work has moved to: another checkout's, if that keeps a memory. */
export function projectAfterMove(usual: Project, folder: string): Project {
  const place = realPath(folder);
  const checkout = THROWAWAY_WORKTREE.exec(place)?.[0] ?? checkoutAround(place);
  if (!checkout || checkout === gitRoot(usual.checkout)) return usual;
  const other = projectOf(place);
  return keepsMemory(other.root) || other.root === usual.root ? other : usual;
}

/** The project that an event or a command in this folder belongs to. */
export function findProject(
  cwd: string,
  started: string | undefined = process.env.CLAUDE_PROJECT_DIR,
): Project {
  return started ? projectAfterMove(projectOf(realPath(started)), cwd) : projectOf(realPath(cwd));
}

/** A file's path from the checkout's root, or undefined where it lies outside. */
export function pathInProject({ checkout }: Project, path: string): string | undefined {
  // Links above the project are resolved. Links within it are not, since lessons name files by
  // them.
  const file = isInside(checkout, path) && !SYSTEM.hasDrives ? path : realPath(path);
  return isInside(checkout, file) ? relative(checkout, file) : undefined;
}
