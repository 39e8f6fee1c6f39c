import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Lesson } from "../lesson/lesson.ts";
import { couldMean, filesOf, isOneFile, isProjectPath } from "../lesson/mentions.ts";
import type { FileFinder } from "../project/known_files.ts";
import type { Project } from "../project/project.ts";

/**
 * For each lesson's id, the files that it names and that the project once had but has no longer.
 * A name that never was a file here, such as Node.js, does not count.
 */
export async function deletedFiles(
  project: Project,
  lessons: Lesson[],
): Promise<Map<string, string[]>> {
  const exists = (path: string): boolean => existsSync(join(project.checkout, path));
  const deleted = new Map<string, string[]>();
  const namesakes = new Map<string, string[]>();
  let finder: Promise<FileFinder | undefined> | undefined;
  for (const lesson of lessons) {
    for (
      const mention of filesOf(lesson).filter((path) =>
        isOneFile(path) && isProjectPath(path) && !exists(path)
      )
    ) {
      finder ??= import("../project/known_files.ts").then(({ knownFiles }) =>
        knownFiles(project.root)
      );
      const name = basename(mention);
      if (!namesakes.has(name)) namesakes.set(name, (await finder)?.(name) ?? []);
      const meant = namesakes.get(name)?.filter((path) => couldMean(mention, path)) ?? [];
      if ((meant.length > 0 || lesson.files.includes(mention)) && !meant.some(exists)) {
        deleted.set(lesson.id, [...deleted.get(lesson.id) ?? [], mention]);
      }
    }
  }
  return deleted;
}
