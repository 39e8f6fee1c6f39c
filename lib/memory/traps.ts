/** The lessons whose errors keep coming back. */

import { type HistoryEntry, ofKind } from "../history/entries.ts";
import { pastErrors } from "../history/errors.ts";
import { openHistory } from "../history/file.ts";
import { rankTraps } from "../history/traps.ts";
import { type Lesson, MAX_SESSIONS } from "../lesson/lesson.ts";
import type { LessonIndex } from "../search/index/lesson_index.ts";
import { errorTerm } from "../search/text/terms.ts";

/** Of each source: the errors that teammates had most, and those that came here lately. */
const CONSIDERED = 20;

export class TrapFinder {
  private readonly history: (texts: string[]) => HistoryEntry[];
  private readonly starts: HistoryEntry<"started">[];
  private readonly links: HistoryEntry<"linked">[];
  private readonly lessons = new Map<string, Lesson>();

  constructor(root: string) {
    this.history = openHistory(root);
    const entries = this.history(['"kind":"started"', '"kind":"linked"']);
    this.starts = ofKind(entries, "started");
    this.links = ofKind(entries, "linked");
  }

  /** Takes the candidates from one store. */
  consider(index: LessonIndex, isPersonal?: boolean): void {
    const bySessions = Array.from(
      { length: MAX_SESSIONS },
      (_, at) => index.docsWith(errorTerm(MAX_SESSIONS - at)),
    );
    const linked = [...new Set(this.links.toReversed().flatMap(({ lessons }) => lessons))].slice(
      0,
      CONSIDERED,
    );
    const ids = new Set([
      ...this.starts.findLast(({ traps }) => traps.length > 0)?.traps ?? [],
      ...linked,
    ]);
    const docs = new Set([
      ...bySessions.flat().slice(0, CONSIDERED),
      ...[...ids].flatMap((id) => index.docsWithId(id)),
    ]);
    for (const lesson of index.lessons([...docs])) {
      this.lessons.set(lesson.id, { ...lesson, isPersonal });
    }
  }

  likeliest(limit: number): Lesson[] {
    const lessons = [...this.lessons.values()];
    const signatures = new Set([
      ...lessons.flatMap(({ error }) => error?.signature ?? []),
      ...this.links.filter((link) => link.lessons.some((id) => this.lessons.has(id))).map((
        { signature },
      ) => signature),
    ]);
    return rankTraps(lessons, pastErrors(this.history([...signatures])), this.starts).slice(
      0,
      limit,
    );
  }
}
