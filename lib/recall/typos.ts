import type { LessonIndex } from "./lesson_index.ts";

/** Edits between two words, where swapping two neighbouring letters is one edit. */
export function editDistance(a: string, b: string): number {
  let older: number[] = [], last = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row.push(Math.min(
        (last[j] ?? 0) + 1,
        (row[j - 1] ?? 0) + 1,
        (last[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1),
        isSwap ? (older[j - 2] ?? 0) + 1 : Infinity,
      ));
    }
    [older, last] = [last, row];
  }
  return last[b.length] ?? 0;
}

/**
 * The store's words that an unknown word may be a slip for, likeliest first. fuse.js is too slow
 * for a whole vocabulary, so it gets only the words within one edit, or two from eight letters.
 */
export async function intendedWords(
  index: LessonIndex,
  word: string,
  limit: number,
): Promise<string[]> {
  if (word.length < 4 || /\d/.test(word)) return [];
  const allowed = word.length >= 8 ? 2 : 1;
  const byEdits = Map.groupBy(index.wordsNear(word, allowed), (near) => editDistance(word, near));
  const closest = byEdits.get(1) ?? (allowed === 2 ? byEdits.get(2) : undefined) ?? [];
  if (closest.length <= limit) return closest;
  const { default: Fuse } = await import("fuse.js/basic");
  const ranked = new Fuse(closest, { threshold: 1, ignoreLocation: true }).search(word, { limit });
  return ranked.map(({ item }) => item);
}
