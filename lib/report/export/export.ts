import type { Lesson } from "../../lesson/lesson.ts";
import { shownContent } from "../../lesson/shown.ts";
import type { Project } from "../../project/project.ts";
import { ruleTexts } from "../../rules/compare.ts";
import { rulesInForce } from "../../rules/stored.ts";
import { storeLines } from "../../store/contents.ts";
import { sharedFiles } from "../../store/files.ts";
import { fold } from "../../store/fold.ts";
import { storeOf } from "../../store/store.ts";

export interface Exportable {
  lessons: Lesson[];
  unreadable: number;
  /** The ids of all that the store has or had. */
  known: Set<string>;
}

/** The live lessons of the store's files, without secrets. */
export function exportableLessons(
  project: Project,
  onProgress: (share: number) => void,
): Exportable {
  const { lessons: byId, retirements, unreadable, rules } = fold(
    storeLines(sharedFiles(storeOf(project))),
  );
  const all = [...byId.values()];
  const lessons = all.filter(({ isPrivate }) => !isPrivate).map((lesson, at) => {
    onProgress(at / all.length);
    return {
      ...lesson,
      content: shownContent(lesson),
      ruleTexts: ruleTexts(rulesInForce(rules.get(lesson.id) ?? [])),
    };
  });
  return {
    lessons,
    unreadable,
    known: new Set([...all.map(({ id }) => id), ...retirements.keys()]),
  };
}
