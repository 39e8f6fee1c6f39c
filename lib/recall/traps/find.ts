/** The lessons whose errors keep coming back. */

import { type PastError, pastErrors } from "../../history/errors.ts";
import type { HistoryEvent } from "../../history/events.ts";
import { History } from "../../history/file.ts";
import { type Lesson, MAX_SESSIONS } from "../../lesson/lesson.ts";
import type { LessonIndex } from "../../search/index/lesson_index.ts";
import { quoteScore } from "../../search/rank/by_failure.ts";
import { errorTerm } from "../../search/text/terms.ts";
import { rankTraps } from "./rank.ts";

/**
 * How many candidates are taken from teammates' commonest errors, and how many from recent ones
 * here.
 */
const CONSIDERED = 20;
/** Older sessions weigh next to nothing, and reading them would slow each start. */
const RECENT_SESSIONS = 40;
const RECENT_FAILURES = 8;

export class TrapFinder {
  private readonly history: History;
  private readonly starts: HistoryEvent<"started">[];
  private readonly links: HistoryEvent<"linked">[];
  private readonly lessons = new Map<string, Lesson>();

  constructor(root: string) {
    this.history = History.of(root);
    this.starts = this.history.latest(["started"], RECENT_SESSIONS);
    this.links = this.history.latest(["linked"], RECENT_SESSIONS);
  }

  /** Takes the candidates from one store. */
  consider(index: LessonIndex): void {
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
      this.lessons.set(lesson.id, lesson);
    }
  }

  likeliest(limit: number): Lesson[] {
    const lessons = [...this.lessons.values()];
    const isLinked = ({ id, error }: Lesson): boolean =>
      Boolean(error) || this.links.some((link) => link.lessons.includes(id));
    // A trap that works prevents its error and any new link, so its link may be older than the
    // recent sessions.
    const links = lessons.every(isLinked) ? this.links : this.history.latest(["linked"]);
    const signatures = new Set([
      ...lessons.flatMap(({ error }) => error?.signature ?? []),
      ...links.filter((link) => link.lessons.some((id) => this.lessons.has(id))).map((
        { signature },
      ) => signature),
    ]);
    const failures = this.history.failures([...signatures], RECENT_FAILURES);
    // Releases before 0.5.0 also linked a lesson that only shared words with an error.
    const isQuoted = ({ signature, latest }: PastError, id: string): boolean => {
      const lesson = this.lessons.get(id);
      const isKnown = (link: HistoryEvent<"linked">): boolean =>
        link.isQuoted === true && link.signature === signature && link.lessons.includes(id);
      return lesson !== undefined &&
        (lesson.error?.signature === signature || links.some(isKnown) ||
          quoteScore(lesson.content, latest.error) > 0);
    };
    const errors = pastErrors([...failures, ...links]).map((past) => ({
      ...past,
      lessons: past.lessons.filter((id) => isQuoted(past, id)),
    }));
    return rankTraps(lessons, errors, this.starts).slice(0, limit);
  }
}
