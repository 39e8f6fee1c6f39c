/** When two texts say nearly the same. */

import type { Lesson } from "./lesson.ts";

/** The share of their words that they have in common. */
export const NEARLY_THE_SAME = 0.7;

export function wordSet(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}

/** With `isEdit`, one changed word is not held against them, since that alone would set short texts apart. */
export function areNearlyTheSame(a: Set<string>, b: Set<string>, isEdit = false): boolean {
  const shared = a.intersection(b).size;
  const forgiven = isEdit && shared > 1
    ? Math.min(1, a.size - shared) + Math.min(1, b.size - shared)
    : 0;
  return shared > 0 && shared >= NEARLY_THE_SAME * (a.size + b.size - shared - forgiven);
}

/** Whether a lesson is what a person made of another by hand. An import gives many lessons one time. */
export function isEditOf(original: Lesson, other: Lesson): boolean {
  if (original.ts !== other.ts || original.id === other.id) return false;
  if (original.key !== "" && original.key === other.key) return true;
  return original.documents.length === 0 &&
    areNearlyTheSame(wordSet(original.content), wordSet(other.content), true);
}
