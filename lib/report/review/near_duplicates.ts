import { isFromSameDocument } from "../../lesson/identity.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import { NEARLY_THE_SAME } from "../../lesson/likeness.ts";
import { ownText } from "../../lesson/trailing_shell.ts";
import { tokenize } from "../../search/text/terms.ts";

/** Keeps the work linear in a store of very similar lessons. */
const COMPARED_PER_TERM = 8;

/** Each lesson's terms as sorted numbers, which take far less room than sets of words. */
function numbered(lessons: Lesson[]): { terms: Uint32Array[]; frequency: number[] } {
  const numbers = new Map<string, number>();
  const frequency: number[] = [];
  const terms = lessons.map((lesson) => {
    const own = new Set<number>();
    for (const { term } of tokenize(ownText(lesson))) {
      const number = numbers.get(term) ?? numbers.size;
      numbers.set(term, number);
      own.add(number);
    }
    for (const number of own) frequency[number] = (frequency[number] ?? 0) + 1;
    return Uint32Array.from(own).sort();
  });
  return { terms, frequency };
}

function areNear(a: Uint32Array, b: Uint32Array): boolean {
  const needed = NEARLY_THE_SAME * (a.length + b.length) / (1 + NEARLY_THE_SAME);
  let shared = 0;
  let inA = 0;
  let inB = 0;
  // Stops as soon as the two can no longer share enough terms, which for most pairs is early.
  while (shared < needed && shared + Math.min(a.length - inA, b.length - inB) >= needed) {
    const difference = (a[inA] ?? 0) - (b[inB] ?? 0);
    if (difference === 0) shared++;
    if (difference <= 0) inA++;
    if (difference >= 0) inB++;
  }
  return shared >= needed;
}

/** The lines above a lesson's last, or the few words before its first colon. */
const TITLE = /^(?:.{1,80}\n)+(?=.)|^(?:\S+ ){0,7}\S+(?=(?::| [-–—]) )/;

/** "String Functions" and "Math Functions" can share all their other words. */
function haveOwnSubjects(a: Lesson, b: Lesson): boolean {
  const termsOf = (text: string): Set<string> => new Set(tokenize(text).map(({ term }) => term));
  const hasOwn = (one: Lesson, other: Lesson): boolean =>
    !termsOf(TITLE.exec(one.content)?.[0] ?? "").isSubsetOf(
      termsOf(TITLE.exec(other.content)?.[0] ?? other.content),
    );
  return hasOwn(a, b) && hasOwn(b, a);
}

/**
 * Pairs each lesson with an earlier one that says nearly the same. Two such lessons must share one
 * of their rarest terms, so only those are compared.
 */
export function nearDuplicates(lessons: Lesson[]): { earlier: Lesson; later: Lesson }[] {
  const { terms, frequency } = numbered(lessons);
  const holders: number[][] = [];
  return lessons.flatMap((later, at) => {
    const own = terms[at] ?? new Uint32Array();
    const rarest = [...own].sort((a, b) => (frequency[a] ?? 0) - (frequency[b] ?? 0) || a - b)
      .slice(0, Math.floor(own.length * (1 - NEARLY_THE_SAME)) + 1);
    let twin: number | undefined;
    for (const term of rarest) {
      twin ??= holders[term]?.find((other) => areNear(own, terms[other] ?? own));
      const recent = holders[term] ??= [];
      recent.unshift(at);
      recent.length = Math.min(recent.length, COMPARED_PER_TERM);
    }
    const earlier = lessons[twin ?? -1];
    return earlier && !isFromSameDocument(earlier, later) && !haveOwnSubjects(earlier, later)
      ? [{ earlier, later }]
      : [];
  });
}
