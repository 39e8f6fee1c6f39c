import { isFromSameDocument } from "../../lesson/identity.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import { areNearlyTheSame } from "../../lesson/likeness.ts";
import { MUST_CHECK } from "../../lesson/prefixes.ts";
import { distinctBy } from "../../support/lists.ts";
import { type Doc, termsIn } from "../index/lesson_index.ts";
import type { Hit } from "./search.ts";

/** A lesson to show, and the words that found it. */
export interface Match {
  lesson: Lesson;
  words: string[];
  /** The word that weighs most, around which a long lesson is shortened. */
  focus?: string;
  /** The files that it names and that are gone. */
  deleted?: string[];
}

export interface Candidate extends Doc, Match {}

export function withWords(hit: Hit): Hit & Match {
  return { ...hit, words: [...new Set(hit.matched.map(({ token }) => token.word))] };
}

/** Each near-duplicate gives its place to the newest, which may well be its correction. */
export function newestOfDuplicates(candidates: Candidate[], slots = Infinity): Candidate[] {
  const terms = new Map(candidates.map((candidate) => [candidate, new Set(termsIn(candidate))]));
  const areTwins = (a: Candidate, b: Candidate): boolean =>
    a === b ||
    (areNearlyTheSame(terms.get(a) ?? new Set(), terms.get(b) ?? new Set()) &&
      !isFromSameDocument(a.lesson, b.lesson));
  const isNewer = (a: Candidate, b: Candidate): boolean =>
    (a.lesson.ts - b.lesson.ts || a.number - b.number) > 0;
  const newestTwin = (candidate: Candidate): Candidate => {
    const newer = candidates.find((other) =>
      isNewer(other, candidate) && areTwins(candidate, other)
    );
    return newer ? newestTwin(newer) : candidate;
  };
  const kept = new Set<Candidate>();
  for (const candidate of candidates) if (kept.size < slots) kept.add(newestTwin(candidate));
  return [...kept];
}

/** Fills the slots from candidates, best first, with lessons that the model lacks. A MUST-CHECK goes ahead. */
export function choose(
  candidates: Candidate[],
  slots: number,
  wasShown: (id: string) => boolean,
): Candidate[] {
  const shown = candidates.filter(({ lesson }) => wasShown(lesson.id));
  return newestOfDuplicates(mustChecksFirst(distinctMatches(candidates)), slots + shown.length)
    .filter((candidate) => !shown.includes(candidate)).slice(0, slots);
}

/** The first of each list, then the second of each, and so on, with every lesson once. */
export function interleave<T extends Match>(lists: T[][]): T[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return distinctMatches(
    Array.from({ length: longest }, (_, at) => lists.flatMap((list) => list[at] ?? [])).flat(),
  );
}

export function distinctMatches<T extends Match>(all: T[]): T[] {
  return distinctBy(all, ({ lesson }) => lesson.id);
}

export function mustChecksFirst<T extends Match>(all: T[]): T[] {
  const rank = ({ lesson }: T): number => lesson.type === MUST_CHECK ? 0 : 1;
  return all.toSorted((a, b) => rank(a) - rank(b));
}

/** The best first, less those below a share of its score. A MUST-CHECK always stays. */
export function nearBest<T extends Match & { score: number }>(all: T[], share: number): T[] {
  const ranked = all.toSorted((a, b) => b.score - a.score);
  const least = share * (ranked[0]?.score ?? 0);
  return ranked.filter(({ score, lesson }) => score >= least || lesson.type === MUST_CHECK);
}
