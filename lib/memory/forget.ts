import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { copyPath, type Project } from "../project/project.ts";
import { indexPath, withIndex } from "../search/index/open_index.ts";
import { readEntries } from "../store/copy/entries.ts";
import { type Store, storeOf } from "../store/files.ts";
import { purge, restore, retire, type Retirement } from "../store/retire.ts";
import { readCache } from "../support/cache.ts";
import { messageOf, unlessMissing } from "../support/errors.ts";
import { cacheFolder } from "../support/user_folders.ts";

/** Takes lessons out of use. Returns what could not be done as well, with its remedy. */
export function retireLessons(project: Project, unwanted: Retirement[]): string | undefined {
  const cause = retire(storeOf(project.root), unwanted);
  const ids = unwanted.map(({ id }) => id).join(" ");
  return cause &&
    `${ids} is retired, but its text is still in the store (${cause}). Mend that, and run: hardwon forget ${ids}`;
}

/** Deletes each cache that knows one of the lessons: that of any worktree, and of any release. */
export async function scrubCaches(store: Store, ids: string[]): Promise<void> {
  const wasIndexed = existsSync(indexPath(store));
  for (const name of unlessMissing(() => readdirSync(cacheFolder())) ?? []) {
    const path = join(cacheFolder(), name);
    const content = readCache(path);
    if (ids.some((id) => content?.includes(id))) rmSync(path, { force: true });
  }
  // At once, so that no hook has to make do with part of an index.
  if (wasIndexed) await withIndex(store, {}, () => {});
}

/** Removes lessons with their text, or throws. Returns the other worktrees that recorded any of them. */
export async function purgeLessons(project: Project, unwanted: Retirement[]): Promise<string[]> {
  const store = storeOf(project.root);
  const ids = unwanted.map(({ id }) => id);
  const path = copyPath(store.root);
  const origins = (path ? readEntries(path) : []).filter(({ id }) => ids.includes(id)).map((
    { root },
  ) => root);
  try {
    purge(store, unwanted);
    await scrubCaches(store, ids);
  } catch (error) {
    const retry = `hardwon forget --purge ${ids.join(" ")}`;
    throw new Error(`the text is not gone yet (${messageOf(error)}). Mend that, and run: ${retry}`);
  }
  return [...new Set(origins)].filter((root) => root !== store.root && existsSync(root));
}

/** Returns false where the lesson was not retired. */
export function restoreLesson(project: Project, id: string): boolean {
  return restore(storeOf(project.root), id);
}
