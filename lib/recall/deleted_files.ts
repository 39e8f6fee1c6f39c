import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { Lesson } from "../lesson/lesson.ts";
import { couldMean, filesOf, isOneFile, isProjectPath } from "../lesson/mentions.ts";
import { deletionTimes, knownFiles } from "../project/known_files.ts";
import type { Project } from "../project/project.ts";
import { join } from "../support/paths.ts";

/** git is asked about this many paths at most, so that they fit on its command line. */
const MAX_DATED_PATHS = 2000;

/**
 * For each lesson's id, the files that it names and that were deleted after it was recorded. A name
 * that never was a file here, such as Node.js, does not count, and nor does a file that git ignores.
 */
export function deletedFiles(
  { root, checkout }: Project,
  lessons: Lesson[],
): Map<string, string[]> {
  const exists = (path: string): boolean => existsSync(join(checkout, path));
  // A personal lesson, and one from another store, is not about this project's files.
  const absent = lessons.filter(({ isPersonal, isFromOtherStore }) =>
    !isPersonal && !isFromOtherStore
  ).flatMap((lesson) =>
    filesOf(lesson).filter((path) => isOneFile(path) && isProjectPath(path) && !exists(path))
      .map((mention) => ({ lesson, mention }))
  );
  if (absent.length === 0) return new Map();
  const finder = knownFiles(root);
  const names = new Set(absent.map(({ mention }) => basename(mention)));
  const namesakes = new Map([...names].map((name) => [name, finder?.(name) ?? []]));
  const gone = absent.flatMap(({ lesson, mention }) => {
    const known = namesakes.get(basename(mention))?.filter((path) => couldMean(mention, path)) ??
      [];
    // An imported lesson's paths may name a file that never existed, so only git's list counts for
    // it.
    const paths = lesson.files.includes(mention) && lesson.documents.length === 0
      ? [mention, ...known]
      : known;
    return paths.length > 0 && !paths.some(exists) ? [{ lesson, mention, paths }] : [];
  });
  const paths = [...new Set(gone.flatMap(({ paths }) => paths))].slice(0, MAX_DATED_PATHS);
  const times = finder && paths.length > 0 ? deletionTimes(root, paths) : {};
  const since = gone.filter(({ lesson, paths }) =>
    paths.some((path) => (times[path] ?? Infinity) >= Math.max(1, lesson.ts))
  );
  return new Map(
    [...Map.groupBy(since, ({ lesson }) => lesson.id)].map((
      [id, own],
    ) => [id, own.map(({ mention }) => mention)]),
  );
}
