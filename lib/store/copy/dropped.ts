/** Lessons that only a dropped commit had. That may have been meant, so none goes back by itself. */
import type { Lesson } from "../../lesson/lesson.ts";
import { askGit } from "../../project/git.ts";
import { copyPath } from "../../project/project.ts";
import { ACTIVE, type Store } from "../files.ts";
import { visibleLessonsLike } from "../overlay.ts";
import { lessonIn, readLine } from "../parse_line.ts";
import { retirementsOf } from "../retirements.ts";
import { committedPath, readEntries } from "./entries.ts";
import { unmatched, withoutEdited } from "./missing.ts";
import { settleCopy } from "./settle.ts";

/** Those of the commits that a branch, a tag or HEAD reaches. Undefined where git gives no answer. */
function reachable({ root }: Store, commits: string[]): Set<string> | undefined {
  const list = (...args: string[]): string[] | undefined =>
    askGit(root, ["rev-list", "--ignore-missing", "--stdin", ...args], {
      input: `${commits.join("\n")}\n`,
    })?.split("\n");
  const existing = list("--no-walk");
  const stranded = list("--not", "--branches", "--tags", "--remotes", "HEAD");
  return existing && stranded && new Set(existing).difference(new Set(stranded));
}

export function droppedLessons(store: Store): { lesson: Lesson; isNamed: boolean }[] {
  const path = copyPath(store.root);
  if (!path || !settleCopy(store)) return [];
  const absent = unmatched(store, readEntries(committedPath(path)).filter(({ line }) => line), [
    ACTIVE,
  ]);
  if (absent.length === 0) return [];
  const reached = reachable(store, [...new Set(absent.flatMap(({ commits = [] }) => commits))]);
  const stranded = absent.filter(({ commits }) =>
    reached && !commits?.some((commit) => reached.has(commit))
  );
  const dropped = withoutEdited(store, path, stranded).flatMap(({ line, isNamed = false }) => {
    const lesson = lessonIn(readLine(Buffer.from(line)));
    return lesson ? [{ lesson, isNamed }] : [];
  });
  if (dropped.length === 0) return [];
  const known = new Set([
    ...visibleLessonsLike(store, dropped.map(({ lesson }) => lesson.content)).map(({ id }) => id),
    ...retirementsOf(store).keys(),
  ]);
  return [...new Map(dropped.map((found) => [found.lesson.id, found])).values()].filter((
    { lesson },
  ) => !known.has(lesson.id));
}
