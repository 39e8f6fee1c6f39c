import { isBeadId } from "../../lesson/bead_id.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import type { Filter, LessonIndex } from "../index/lesson_index.ts";
import { tokenize } from "../text/terms.ts";
import { search } from "./search.ts";

export interface Answer {
  lessons: Lesson[];
  /** The terms that matched, for highlighting. */
  terms: Set<string>;
}

/** Where the query is a branch's name, this part says nothing of its subject. */
const BRANCH_KIND = /^(?:feat(?:ure)?|(?:bug|hot)?fix|chore|refactor)\/(?=\S+$)/;

/** Answers a person's query: first the lessons of any bead that it names, then those its words find. */
export function answerQuery(
  index: LessonIndex,
  query: string,
  filter: Filter,
  limit: number,
): Answer {
  const among = filter.types || filter.beads ? index.newest(Infinity, filter) : undefined;
  const words = query.replace(BRANCH_KIND, "").split(/\s+/);
  const ofBead = (word: string): number[] =>
    isBeadId(word) ? index.newest(Infinity, { beads: [word] }) : [];
  const beads = new Map(
    words.slice(0, 100).filter((word) => /[-\d]/.test(word) || words.length === 1).map((
      word,
    ) => [word, ofBead(word)]),
  );
  const allowed = among && new Set(among);
  const own = index.lessons(
    [...beads.values()].flat().filter((doc) => allowed?.has(doc) ?? true).slice(0, limit),
  );
  const tokens = tokenize(words.filter((word) => !beads.get(word)?.length).join(" "));
  const hits = search(index, tokens, { limit, among, withTags: true });
  const lessons = new Map(
    [...own, ...hits.map(({ lesson }) => lesson)].map((lesson) => [lesson.id, lesson]),
  );
  return {
    lessons: [...lessons.values()].slice(0, limit),
    terms: new Set(hits.flatMap(({ matched }) => matched.map(({ term }) => term))),
  };
}
