import type { Lesson } from "../lesson/lesson.ts";
import { shownContent } from "../lesson/shown.ts";
import type { Project } from "../project/project.ts";
import { readStore } from "../store/contents.ts";
import { storeOf } from "../store/files.ts";

export interface Exportable {
  lessons: Lesson[];
  unreadable: number;
  /** The ids of all that the store has or had. */
  known: Set<string>;
}

/** The live lessons without secrets, and without the private ones. */
export function exportableLessons(
  project: Project,
  onProgress: (share: number) => void,
): Exportable {
  const { lessons: all, retirements, unreadable } = readStore(storeOf(project.root));
  const lessons = all.filter(({ isPrivate }) => !isPrivate).map((lesson, at) => {
    onProgress(at / all.length);
    return { ...lesson, content: shownContent(lesson) };
  });
  return {
    lessons,
    unreadable,
    known: new Set([...all.map(({ id }) => id), ...retirements.keys()]),
  };
}
