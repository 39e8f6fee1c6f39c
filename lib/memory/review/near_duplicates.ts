import { type Lesson, MAX_LESSON_BYTES } from "../../lesson/lesson.ts";
import { NEAR_DUPLICATE, overlap, tokenize } from "../../search/text/terms.ts";

/** Keeps the work linear in a store of very similar lessons. */
const COMPARED_PER_TERM = 8;

/**
 * Pairs each lesson with an earlier one that says nearly the same. Two such lessons must share one
 * of their rarest terms, so only those are compared.
 */
export function nearDuplicates(lessons: Lesson[]): { earlier: Lesson; later: Lesson }[] {
  const frequency = new Map<string, number>();
  const all = lessons.map((lesson) => {
    const terms = new Set(
      tokenize(lesson.content.slice(0, MAX_LESSON_BYTES)).map(({ term }) => term),
    );
    for (const term of terms) frequency.set(term, (frequency.get(term) ?? 0) + 1);
    return { lesson, terms };
  });
  const holders = new Map<string, typeof all>();
  return all.flatMap((current) => {
    const { terms } = current;
    const rarest = [...terms].sort((a, b) =>
      (frequency.get(a) ?? 0) - (frequency.get(b) ?? 0) || (a < b ? -1 : 1)
    )
      .slice(0, Math.floor(terms.size * (1 - NEAR_DUPLICATE)) + 1);
    const candidates = new Set(rarest.flatMap((term) => holders.get(term) ?? []));
    for (const term of rarest) {
      holders.set(term, [current, ...holders.get(term) ?? []].slice(0, COMPARED_PER_TERM));
    }
    const twin = [...candidates].find((other) => overlap(terms, other.terms) >= NEAR_DUPLICATE);
    return twin ? [{ earlier: twin.lesson, later: current.lesson }] : [];
  });
}
