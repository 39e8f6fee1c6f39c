/** What a person or an agent asks for with `hardwon recall`. */

import type { Lesson } from "../lesson/lesson.ts";
import type { Project } from "../project/project.ts";
import { type Filter, termsIn } from "../search/index/lesson_index.ts";
import { INDEXING_BUDGET_MS, withIndex } from "../search/index/open_index.ts";
import { type Answer, answerQuery } from "../search/rank/query.ts";
import { search } from "../search/rank/search.ts";
import { NEAR_TWIN } from "../search/rank/tuning.ts";
import { tokenize } from "../search/text/terms.ts";
import { storeOf } from "../store/files.ts";
import { overlap } from "../support/text.ts";
import { deletedFiles } from "./deleted_files.ts";

export interface Search {
  /** Without one, the newest lessons are listed. */
  query?: string;
  filter: Filter;
  limit: number;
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

export async function searchLessons(
  project: Project,
  { query, filter, limit, onProgress }: Search,
): Promise<SearchResult> {
  const { lessons, terms, unreadable } = await withIndex(
    storeOf(project.root),
    { onProgress },
    async (index) => {
      const answer: Answer = query === undefined
        ? { lessons: index.lessons(index.newest(limit, filter)), terms: new Set() }
        : await answerQuery(index, query, filter, limit);
      return { ...answer, unreadable: index.unreadableLines() };
    },
  );
  return {
    lessons,
    unreadable,
    deleted: deletedFiles(project, lessons),
    isMatch: (word) => terms.size > 0 && tokenize(word).some(({ term }) => terms.has(term)),
  };
}

const TWIN_CANDIDATES = 8;

/** Another lesson that says nearly the same as this one. */
export async function nearTwin(
  project: Project,
  id: string,
  content: string,
): Promise<Lesson | undefined> {
  const tokens = tokenize(content);
  const own = new Set(tokens.map(({ term }) => term));
  const hits = await withIndex(
    storeOf(project.root),
    { budgetMs: INDEXING_BUDGET_MS },
    (index) => search(index, tokens, { limit: TWIN_CANDIDATES, isExact: true }),
  );
  return hits.find((hit) =>
    hit.lesson.id !== id && overlap(own, new Set(termsIn(hit))) >= NEAR_TWIN
  )?.lesson;
}
