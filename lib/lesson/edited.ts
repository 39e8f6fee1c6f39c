import { overlap } from "../support/text.ts";
import type { Lesson } from "./lesson.ts";

/** From this share of common words on, a text is mostly the same. */
const MOSTLY_THE_SAME = 0.5;

function wordsOf({ content }: Lesson): Set<string> {
  return new Set(content.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}

/** Whether a lesson is what a person made of another by hand. An import gives many lessons one time. */
export function isEditOf(original: Lesson, other: Lesson): boolean {
  if (original.ts !== other.ts || original.id === other.id) return false;
  if (original.key !== "" && original.key === other.key) return true;
  return original.documents.length === 0 &&
    overlap(wordsOf(original), wordsOf(other)) >= MOSTLY_THE_SAME;
}
