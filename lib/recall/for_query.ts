/** What a person or an agent asks for with `hardwon recall`. */

import type { Lesson } from "../lesson/lesson.ts";
import { areNearlyTheSame } from "../lesson/likeness.ts";
import { errorsQuoted, quotedError, rivalsAmong } from "../lesson/rivals.ts";
import type { Project } from "../project/project.ts";
import { type Filter, termsIn } from "../search/index/lesson_index.ts";
import { INDEXING_BUDGET_MS, withIndex } from "../search/index/open_index.ts";
import { type Answer, answerQuery } from "../search/rank/query.ts";
import { search } from "../search/rank/search.ts";
import { errorTerm, tokenize } from "../search/text/terms.ts";
import { type Store, storesFor } from "../store/store.ts";
import { distinctBy, sum } from "../support/lists.ts";
import { deletedFiles } from "./deleted_files.ts";

export interface Search {
  /** Without one, the newest lessons are listed. */
  query?: string;
  filter: Filter;
  limit: number;
  /** Only the lessons that were imported from it. */
  document?: string;
  onProgress(share: number): void;
}

export interface SearchResult {
  lessons: Lesson[];
  /** The deleted files of each lesson that names any. */
  deleted: Map<string, string[]>;
  unreadable: number;
  isMatch(word: string): boolean;
}

const MAX_QUERY_LENGTH = 10_000;

export function checkQuery(query: string): void {
  if (query.length > MAX_QUERY_LENGTH) {
    throw new Error("the query is past the limit of 10,000 characters. Shorten it.");
  }
}

function searchStore(
  store: Store,
  { query, filter, limit, document, onProgress }: Search,
): Answer & { unreadable: number } {
  return withIndex(store, { onProgress }, (index) => {
    const most = document === undefined ? limit : Infinity;
    const { lessons, terms }: Answer = query === undefined
      ? { lessons: index.lessons(index.newest(most, filter)), terms: new Set() }
      : answerQuery(index, query, filter, most);
    const wanted = lessons.filter((lesson) =>
      document === undefined || isFromDocument(lesson, document)
    );
    return {
      lessons: wanted,
      terms,
      unreadable: index.unreadableLines(),
    };
  });
}

/**
 * Whether a lesson came from this document or one of its sections, or from a document in this
 * folder.
 */
function isFromDocument({ documents, isFromOtherStore }: Lesson, name: string): boolean {
  return !isFromOtherStore &&
    documents.some((document) =>
      name === "" || document === name || document.startsWith(`${name}#`) ||
      document.startsWith(`${name}/`)
    );
}

export function searchLessons(project: Project, search: Search): SearchResult {
  const answers = storesFor(project).map((store) => searchStore(store, search));
  const [own = [], personal = []] = answers.map(({ lessons }) => lessons);
  const ranked = [...own.entries(), ...personal.entries()]
    .sort(([a, one], [b, other]) =>
      search.query === undefined && personal.length > 0 ? other.ts - one.ts : a - b
    );
  const lessons = distinctBy(ranked.map(([, lesson]) => lesson), ({ id }) => id).slice(
    0,
    search.limit,
  );
  const terms = new Set(answers.flatMap(({ terms }) => [...terms]));
  return {
    lessons,
    unreadable: sum(answers.map(({ unreadable }) => unreadable)),
    deleted: deletedFiles(project, lessons),
    isMatch: (word) => terms.size > 0 && tokenize(word).some(({ term }) => terms.has(term)),
  };
}

const TWIN_CANDIDATES = 8;

/** The lessons that a new one contradicts, and else one that says nearly the same. */
export function neighboursOf(
  store: Store,
  id: string,
  content: string,
): { rivals: Lesson[]; twin?: Lesson } {
  const tokens = tokenize(content);
  const own = new Set(tokens.map(({ term }) => term));
  return withIndex(store, { budgetMs: INDEXING_BUDGET_MS }, (index) => {
    const [added] = index.lessons(index.docsWithId(id));
    const options = { limit: TWIN_CANDIDATES, isExact: true };
    const hits = search(index, tokens, options);
    const quoting = [
      ...index.lessons(
        added
          ? errorsQuoted(added).flatMap((signature) => index.docsWith(errorTerm(signature)))
          : [],
      ),
      ...[...hits, ...search(index, tokenize(quotedError({ content }) ?? ""), options)].map((
        { lesson },
      ) => lesson),
    ];
    const isRival = (other: Lesson): boolean =>
      added !== undefined && other.id !== id && rivalsAmong([other, added]).length > 0;
    return {
      rivals: distinctBy(quoting.filter(isRival), ({ id }) => id),
      twin: hits.find((hit) =>
        hit.lesson.id !== id && areNearlyTheSame(own, new Set(termsIn(hit)), true)
      )?.lesson,
    };
  });
}
