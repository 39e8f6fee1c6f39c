// @ts-types="@types/damerau-levenshtein"
import defer * as damerau from "damerau-levenshtein";
import defer * as fuse from "fuse.js/basic";
import type { LessonIndex } from "../index/lesson_index.ts";
import { RANKING } from "./tuning.ts";

/**
 * The store's words that an unknown word may be a slip for, likeliest first. fuse.js is too slow
 * for a whole vocabulary, so it gets only the words within one edit, or two from eight letters.
 */
export function intendedWords(
  index: LessonIndex,
  word: string,
  limit: number,
): string[] {
  if (word.length < 4 || /\d/.test(word)) return [];
  const allowed = word.length >= RANKING.twoEditsFrom ? 2 : 1;
  const byEdits = Map.groupBy(index.wordsNear(word, allowed), (near) => editDistance(word, near));
  const closest = byEdits.get(1) ?? (allowed === 2 ? byEdits.get(2) : undefined) ?? [];
  if (closest.length <= limit) return closest;
  const ranked = new fuse.default(closest, { threshold: 1, ignoreLocation: true }).search(word, {
    limit,
  });
  return ranked.map(({ item }) => item);
}

/** Edits between two words, where swapping two neighbouring letters is one edit. */
function editDistance(a: string, b: string): number {
  return damerau.default(a, b).steps;
}
