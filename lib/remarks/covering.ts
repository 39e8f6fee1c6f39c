/** The lesson that says what a remark says. */

import type { Lesson } from "../lesson/lesson.ts";
import type { Project } from "../project/project.ts";
import { termsIn } from "../search/index/lesson_index.ts";
import { INDEXING_BUDGET_MS, withIndex } from "../search/index/open_index.ts";
import { search } from "../search/rank/search.ts";
import { WEIGHTS } from "../search/rank/tuning.ts";
import { distinctTokens, type Token } from "../search/text/terms.ts";
import { storesFor } from "../store/store.ts";
import { sum } from "../support/lists.ts";
import { isEveryday, wordsOfRemark } from "./remark.ts";

/** The share of a remark's weight that the lesson must have. */
const COVERED = 0.6;
/** A long lesson has many words by chance, so the remark must be this much of it. */
const OF_LESSON = 0.15;
const CONSIDERED = 8;

export function lessonCovering(
  project: Project,
  remark: string,
): Lesson | undefined {
  const words = distinctTokens(wordsOfRemark(remark));
  const weightOf = (tokens: Token[]): number =>
    sum(tokens.map((token) => isEveryday(token) ? WEIGHTS.everyday : 1));
  for (const store of storesFor(project)) {
    const hits = withIndex(
      store,
      { budgetMs: INDEXING_BUDGET_MS },
      (index) => search(index, words, { limit: CONSIDERED, isExact: true }),
    );
    const covering = hits.find((hit) => {
      const terms = new Set(termsIn(hit));
      const shared = words.filter(({ term }) => terms.has(term));
      return shared.length > 1 && shared.length >= OF_LESSON * terms.size &&
        weightOf(shared) >= COVERED * weightOf(words);
    });
    if (covering) return covering.lesson;
  }
  return undefined;
}
