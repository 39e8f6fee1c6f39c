import type { Project } from "../project/project.ts";
import { waitOf } from "../store/change.ts";
import { retirementsOf, sharedFiles, storeLines } from "../store/contents.ts";
import { pathIn, storeOf, UNREADABLE } from "../store/files.ts";
import { isPurged } from "../store/retirements.ts";
import { neededRepairs, type Repairs, setAsideUnreadable, tidy } from "../store/tidy.ts";
import { localEntries } from "../store/unshared.ts";
import { inOneChange, type WriteNotes } from "./change.ts";
import { scrubTraces } from "./purge.ts";

/** Makes the repairs that lose no lesson, or only finds them, and returns them file by file. */
export async function tidyStore(
  project: Project,
  isDryRun: boolean,
): Promise<{ repairs: Repairs[]; notes: WriteNotes }> {
  const store = storeOf(project.root);
  if (isDryRun) return { repairs: neededRepairs(store), notes: {} };
  const isBehind = localEntries(store).waiting.length > 0 && !waitOf(store);
  const notes = isBehind ? inOneChange(project, () => ({})).notes : {};
  const repairs = tidy(store);
  if (repairs.some(({ purged }) => purged > 0)) {
    await scrubTraces(
      store,
      [...retirementsOf(store).values()].filter(isPurged).map(({ id }) => id),
    );
  }
  return { repairs, notes };
}

/** Moves the unreadable lines out of the store, or only counts them, and says where they go. */
export function setAsideLines(
  project: Project,
  isDryRun: boolean,
): { count: number; path: string } {
  const store = storeOf(project.root);
  const count = isDryRun
    ? [...storeLines(sharedFiles(store)).filter(({ problem }) => problem)].length
    : setAsideUnreadable(store);
  return { count, path: pathIn(store, UNREADABLE) };
}
