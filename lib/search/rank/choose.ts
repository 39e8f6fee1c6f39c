import type { Lesson } from "../../lesson/lesson.ts";
import { MUST_CHECK } from "../../lesson/prefixes.ts";
import { overlap } from "../../support/text.ts";
import { type Doc, termsIn } from "../index/lesson_index.ts";
import type { Hit } from "./search.ts";
import { NEAR_DUPLICATE } from "./tuning.ts";

/** A lesson to show, and the words that found it. */
export interface Recalled {
  lesson: Lesson;
  words: string[];
  /** The most telling of them. */
  focus?: string;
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
  const shown = candidates.filter(({ lesson }) => wasShown(lesson.id));
  const termsOf = (candidate: Candidate): Set<string> => new Set(termsIn(candidate));
  const said = shown.map(termsOf);
  const chosen: Recalled[] = [];
  for (const candidate of mustChecksFirst(candidates)) {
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

export function mustChecksFirst<T extends Recalled>(all: T[]): T[] {
  const rank = ({ lesson }: T): number => lesson.type === MUST_CHECK ? 0 : 1;
  return all.toSorted((a, b) => rank(a) - rank(b));
}

/** The best first, less those below a share of its score. A MUST-CHECK always stays. */
export function nearBest<T extends Recalled & { score: number }>(all: T[], share: number): T[] {
  const ranked = all.toSorted((a, b) => b.score - a.score);
  const least = share * (ranked[0]?.score ?? 0);
  return ranked.filter(({ score, lesson }) => score >= least || lesson.type === MUST_CHECK);
}
