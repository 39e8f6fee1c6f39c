/** Whether a remark was made before, and whether to tell the model. */

import { distinctBy, sum } from "../support/lists.ts";

/** A remark as it is kept: keyed fingerprints, and no text. */
export interface KeptRemark {
  /** Unix seconds. */
  time: number;
  session: string;
  pairs: string[];
  /** It brought a request for a lesson, which named this many earlier sessions. */
  requestedAt?: number;
}

/** The share of its pairs that earlier sessions must have had. */
const MUCH_THE_SAME = 0.3;
/** A longer remark has much that is new, and is seldom a standing instruction. */
export const MAX_REQUEST_LENGTH = 120;

export interface Repetition {
  /** The earlier sessions in which much the same was said. */
  sessions: number;
  /** The count has doubled since the last request about it. */
  isDue: boolean;
  /** This session has had it already. */
  wasSaidHere: boolean;
}

/** One `commonplace` pair, such as "review branch", does not make a longer remark a repeat. */
export function repetitionOf(
  { session, pairs }: Pick<KeptRemark, "session" | "pairs">,
  all: KeptRemark[],
  commonplace: string[],
): Repetition {
  const related = all.filter((other) => other.pairs.some((pair) => pairs.includes(pair)));
  const earlier = related.filter((other) => other.session !== session);
  const shared = pairs.filter((pair) => earlier.some((other) => other.pairs.includes(pair)));
  const isChance = pairs.length > 1 && shared.length === 1 && commonplace.includes(shared[0] ?? "");
  const sessions = isChance || shared.length < MUCH_THE_SAME * pairs.length
    ? 0
    : new Set(earlier.map((other) => other.session)).size;
  const lastCount = related.reduce((most, { requestedAt = 0 }) => Math.max(most, requestedAt), 0);
  return {
    sessions,
    isDue: sessions >= Math.max(1, 2 * lastCount),
    wasSaidHere: earlier.length < related.length,
  };
}

/** A remark with its text, as a transcript has it. */
export interface Remark extends KeptRemark {
  text: string;
}

export interface RemarkGroup {
  /** The fingerprint of the pair that they share. */
  id: string;
  sessions: number;
  /** Oldest first. */
  remarks: Remark[];
}

/**
 * Groups remarks by the word pair that most sessions share, then by the next. Remarks with a
 * dismissed pair are left out.
 */
export function groupRemarks(all: Remark[], dismissed: Set<string>, most: number): RemarkGroup[] {
  const left = new Set(all.filter(({ pairs }) => !pairs.some((pair) => dismissed.has(pair))));
  const holders = Map.groupBy(
    [...left].flatMap((remark) => remark.pairs.map((pair) => ({ pair, remark }))),
    ({ pair }) => pair,
  );
  let candidates = [...holders].map(([id, own]) => ({
    id,
    remarks: own.map(({ remark }) => remark),
  }));
  const groups: RemarkGroup[] = [];
  while (groups.length < most) {
    const counted = candidates.map(({ id, remarks: before }) => {
      const remarks = before.filter((remark) => left.has(remark));
      return { id, remarks, sessions: new Set(remarks.map(({ session }) => session)).size };
    }).filter(({ sessions }) => sessions > 1).filter(holdsTogether);
    const [best] = counted.sort((a, b) => b.sessions - a.sessions || likeness(b) - likeness(a));
    if (!best) break;
    groups.push(best);
    for (const remark of best.remarks) left.delete(remark);
    candidates = counted;
  }
  return groups;
}

/** Two sessions can share two words by chance, so there one remark must be half within the other. */
function holdsTogether({ sessions, remarks }: RemarkGroup): boolean {
  const isHalfWithin = (one: Remark, other: Remark): boolean =>
    one.session !== other.session &&
    2 * one.pairs.filter((pair) => other.pairs.includes(pair)).length >= one.pairs.length;
  return sessions > 2 || remarks.some((one) => remarks.some((other) => isHalfWithin(one, other)));
}

/** Short remarks that share a pair are likelier to say one thing than long ones. */
function likeness({ remarks }: RemarkGroup): number {
  return sum(remarks.map(({ pairs }) => 1 / pairs.length)) / remarks.length;
}

/** The remarks that have most in common with the others, each in other words, oldest first. */
export function typicalRemarks(remarks: Remark[], count: number): Remark[] {
  const holders = Map.groupBy(remarks.flatMap(({ pairs }) => pairs), (pair) => pair);
  const typicality = ({ pairs }: Remark): number =>
    sum(pairs.map((pair) => holders.get(pair)?.length ?? 0)) / pairs.length;
  const ranked = remarks.toSorted((a, b) => typicality(b) - typicality(a));
  return distinctBy(ranked, ({ pairs }) => pairs.join()).slice(0, count).sort((a, b) =>
    a.time - b.time
  );
}
