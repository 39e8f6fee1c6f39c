import { existsSync, rmSync } from "node:fs";
import type { Project } from "../project/project.ts";
import { deleteIndex, indexPath, withIndex } from "../search/index/open_index.ts";
import { type Store, storeOf } from "../store/files.ts";
import { restore, retire, type RetireOptions } from "../store/retire.ts";
import { messageOf } from "../support/errors.ts";
import type { Found } from "./look_up.ts";
import { rulesCache } from "./rules.ts";

export interface Forgotten {
  wasLive: boolean;
  /** What could not be done as well, with its remedy. */
  warnings: string[];
}

/** At once, so that no hook has to make do with part of an index. */
async function rebuildIndex(store: Store): Promise<void> {
  const wasInUse = existsSync(indexPath(store));
  deleteIndex(store);
  if (wasInUse) await withIndex(store, {}, () => {});
}

/** Takes a lesson out of use. A purge removes its words from the index too. */
export async function forgetLesson(
  project: Project,
  { id, lesson }: Found,
  options: RetireOptions = {},
): Promise<Forgotten> {
  const store = storeOf(project.root);
  const { wasLive, leftover } = retire(store, id, lesson, options);
  const warnings = leftover ? [leftover] : [];
  try {
    if (options.purge) {
      rmSync(rulesCache(project), { force: true });
      await rebuildIndex(store);
    }
  } catch (error) {
    warnings.push(`the search index still has its words: ${messageOf(error)}. Delete that file.`);
  }
  return { wasLive, warnings };
}

/** Returns false where the lesson was not retired. */
export function restoreLesson(project: Project, id: string): boolean {
  return restore(storeOf(project.root), id);
}
