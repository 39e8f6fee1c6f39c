import type { Project } from "../project/project.ts";
import { storeLines } from "../store/contents.ts";
import { pathIn, storeOf, UNREADABLE } from "../store/files.ts";
import { isPurged, standingsOf } from "../store/standings.ts";
import { neededRepairs, type Repairs, setAsideUnreadable, tidy } from "../store/tidy.ts";
import { scrubCaches } from "./forget.ts";

/** Makes the repairs that lose no lesson, or only finds them, and returns them file by file. */
export async function tidyStore(project: Project, isDryRun: boolean): Promise<Repairs[]> {
  const store = storeOf(project.root);
  if (isDryRun) return neededRepairs(store);
  const repairs = tidy(store);
  if (repairs.some(({ purged }) => purged > 0)) {
    await scrubCaches(store, [...standingsOf(store).values()].filter(isPurged).map(({ id }) => id));
  }
  return repairs;
}

/** Moves the unreadable lines out of the store, or only counts them, and says where they go. */
export function setAsideLines(
  project: Project,
  isDryRun: boolean,
): { count: number; path: string } {
  const store = storeOf(project.root);
  const count = isDryRun
    ? [...storeLines(store).filter(({ fault }) => fault)].length
    : setAsideUnreadable(store);
  return { count, path: pathIn(store, UNREADABLE) };
}
