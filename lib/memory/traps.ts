/** The lessons whose errors keep coming back. */

import { ofKind } from "../history/entries.ts";
import { pastErrors } from "../history/errors.ts";
import { openHistory } from "../history/file.ts";
import { rankTraps } from "../history/traps.ts";
import { type Lesson, MAX_SESSIONS } from "../lesson/lesson.ts";
import type { LessonIndex } from "../search/index/lesson_index.ts";
import { errorTerm } from "../search/text/terms.ts";

/** Of each source: the errors that teammates had most, the newest, and those that were linked here. */
const CONSIDERED = 20;

export function trapsIn(index: LessonIndex, root: string, limit: number): Lesson[] {
  const history = openHistory(root);
  const entries = history(['"kind":"started"', '"kind":"linked"']);
  const starts = ofKind(entries, "started");
  const links = ofKind(entries, "linked");
  const bySessions = Array.from(
    { length: MAX_SESSIONS },
    (_, at) => index.docsWith(errorTerm(MAX_SESSIONS - at)),
  );
  const ids = [
    ...starts.at(-1)?.traps ?? [],
    ...links.slice(-CONSIDERED).flatMap(({ lessons }) => lessons),
  ];
  const lessons = index.lessons([
    ...new Set([
      ...bySessions.flat().slice(0, CONSIDERED),
      ...[...new Set(ids)].flatMap((id) => index.docsWithId(id)),
    ]),
  ]);
  const isOfLesson = (id: string): boolean => lessons.some((lesson) => lesson.id === id);
  const signatures = [
    ...lessons.flatMap(({ error }) => error?.signature ?? []),
    ...links.filter((link) => link.lessons.some(isOfLesson)).map(({ signature }) => signature),
  ];
  return rankTraps(lessons, pastErrors(history([...new Set(signatures)])), starts).slice(0, limit);
}
