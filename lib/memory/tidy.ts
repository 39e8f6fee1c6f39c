import type { Project } from "../project/project.ts";
import { storeLines } from "../store/contents.ts";
import { storeOf } from "../store/files.ts";
import { neededRepairs, type Repairs, tidy } from "../store/tidy.ts";

/** Makes the lossless repairs, or only finds them, and returns them file by file. */
export function tidyStore(project: Project, isDryRun: boolean): Repairs[] {
  const store = storeOf(project.root);
  return isDryRun ? neededRepairs(storeLines(store)) : tidy(store);
}
