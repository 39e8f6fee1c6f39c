import type { Project } from "../project/project.ts";
import { deleteIndex } from "../search/index/open_index.ts";
import { storeOf } from "../store/files.ts";
import { restore, retire, type RetireOptions } from "../store/retire.ts";
import { messageOf } from "../support/errors.ts";

export interface Forgotten {
  wasLive: boolean;
  /** What could not be done as well, with its remedy. */
  warnings: string[];
}

/** Takes a lesson out of use. A purge removes its words from the index too. */
export function forgetLesson(project: Project, id: string, options: RetireOptions = {}): Forgotten {
  const store = storeOf(project.root);
  const { wasLive, leftover } = retire(store, id, options);
  const warnings = leftover ? [leftover] : [];
  try {
    if (options.purge) deleteIndex(store);
  } catch (error) {
    warnings.push(`the search index still has its words: ${messageOf(error)}. Delete that file.`);
  }
  return { wasLive, warnings };
}

/** Returns false where the lesson was not retired. */
export function restoreLesson(project: Project, id: string): boolean {
  return restore(storeOf(project.root), id);
}
