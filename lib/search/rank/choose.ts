import type { Lesson } from "../../lesson/lesson.ts";
import { MUST_CHECK } from "../../lesson/prefixes.ts";
import type { Doc } from "../index/lesson_index.ts";
import { NEAR_DUPLICATE, overlap } from "../text/terms.ts";
import type { Hit } from "./search.ts";

/** A lesson to show, and the words that found it. */
export interface Recalled {
  lesson: Lesson;
  words: string[];
}

export interface Candidate extends Doc, Recalled {}

export function withWords(hit: Hit): Hit & Recalled {
  return { ...hit, words: [...new Set(hit.matched.map(({ token }) => token.word))] };
}

/**
 * Fills the slots of a prompt, file or failure from candidates, best first. A MUST-CHECK goes ahead,
 * and a near-duplicate gives way to its better twin, even to one that has been shown before.
 */
export function choose(
  candidates: Candidate[],
  slots: number,
  wasShown: (id: string) => boolean,
): Recalled[] {
  const rank = ({ lesson }: Candidate): number => lesson.type === MUST_CHECK ? 0 : 1;
  const shown = candidates.filter(({ lesson }) => wasShown(lesson.id));
  const termsOf = ({ terms }: Candidate): Set<string> => new Set(terms.trim().split(" "));
  const said = shown.map(termsOf);
  const chosen: Recalled[] = [];
  for (const candidate of candidates.toSorted((a, b) => rank(a) - rank(b))) {
    if (chosen.length === slots) break;
    const terms = termsOf(candidate);
    if (
      shown.includes(candidate) || said.some((other) => overlap(terms, other) >= NEAR_DUPLICATE)
    ) continue;
    said.push(terms);
    chosen.push(candidate);
  }
  return chosen;
}

/** The first of each list, then the second of each, and so on, with every lesson once. */
export function interleave(lists: Recalled[][]): Recalled[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return distinct(
    Array.from({ length: longest }, (_, at) => lists.flatMap((list) => list[at] ?? [])).flat(),
  );
}

export function distinct(all: Recalled[]): Recalled[] {
  return all.filter(({ lesson }, at) =>
    all.findIndex((other) => other.lesson.id === lesson.id) === at
  );
}
