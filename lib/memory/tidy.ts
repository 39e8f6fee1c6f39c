import type { Project } from "../project/project.ts";
import { waitOf } from "../store/change.ts";
import { storeLines } from "../store/contents.ts";
import { pathIn, storeOf, UNREADABLE } from "../store/files.ts";
import { overlayOf } from "../store/overlay.ts";
import { isPurged, retirementsOf } from "../store/retirements.ts";
import { neededRepairs, type Repairs, setAsideUnreadable, tidy } from "../store/tidy.ts";
import { scrubTraces } from "./forget.ts";
import { type Aftermath, inOneChange } from "./safety.ts";

/** Makes the repairs that lose no lesson, or only finds them, and returns them file by file. */
export async function tidyStore(
  project: Project,
  isDryRun: boolean,
): Promise<{ repairs: Repairs[]; aftermath: Aftermath }> {
  const store = storeOf(project.root);
  if (isDryRun) return { repairs: neededRepairs(store), aftermath: {} };
  const { hidden, copied } = overlayOf(store);
  const isBehind = hidden.length > 0 || copied.length > 0;
  const { aftermath } = isBehind && !waitOf(store)
    ? inOneChange(project, () => ({}))
    : { aftermath: {} };
  const repairs = tidy(store);
  if (repairs.some(({ purged }) => purged > 0)) {
    await scrubTraces(
      store,
      [...retirementsOf(store).values()].filter(isPurged).map(({ id }) => id),
    );
  }
  return { repairs, aftermath };
}

/** Moves the unreadable lines out of the store, or only counts them, and says where they go. */
export function setAsideLines(
  project: Project,
  isDryRun: boolean,
): { count: number; path: string } {
  const store = storeOf(project.root);
  const count = isDryRun
    ? [...storeLines(store).filter(({ problem }) => problem)].length
    : setAsideUnreadable(store);
  return { count, path: pathIn(store, UNREADABLE) };
}
