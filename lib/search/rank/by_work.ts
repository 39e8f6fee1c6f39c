import type { LessonIndex } from "../index/lesson_index.ts";
import { branchKeywords, titleKeywords } from "../text/keywords.ts";
import type { Token } from "../text/terms.ts";
import {
  type Candidate,
  distinctMatches,
  interleave,
  type Match,
  mustChecksFirst,
  nearBest,
  newestOfDuplicates,
  withWords,
} from "./choose.ts";
import { search } from "./search.ts";
import { WORK } from "./tuning.ts";

export interface Work {
  inProgress: { id: string; title: string }[];
  open: { title: string }[];
  branch?: string;
}

function rankAlone(
  index: LessonIndex,
  keywords: Token[],
  limit: number,
  except: Set<string>,
): Candidate[] {
  const hits = search(index, keywords, { limit, except, withTags: true });
  return nearBest(hits.map(withWords), WORK.nearBest);
}

function newest(index: LessonIndex, limit: number, beads: string[] = []): Candidate[] {
  return index.newest(limit, beads.length > 0 ? { beads } : {}).flatMap((doc) =>
    index.doc(doc) ?? []
  )
    .map((doc) => ({ ...doc, words: beads }));
}

/** A bead's own lessons, newest first. */
export function lessonsOfBead(index: LessonIndex, bead: string, limit: number): Candidate[] {
  return newest(index, limit, [bead]);
}

function queriesFor(work: Work): Token[][] {
  return [
    ...work.inProgress.map(({ title }) => titleKeywords(title)),
    branchKeywords(work.branch ?? ""),
    ...work.open.slice(0, WORK.maxTitles).map(({ title }) => titleKeywords(title)),
  ].filter((keywords) => keywords.length > 0).slice(0, WORK.maxTitles);
}

export function describesWork(work: Work): boolean {
  return queriesFor(work).length > 0;
}

/** The lessons for the work at hand, or the most recent ones where nothing describes it. Those in `except` come only by their bead. */
export function lessonsForWork(
  index: LessonIndex,
  work: Work,
  limit: number,
  except: Set<string>,
): Match[] {
  const queries = queriesFor(work);
  const ranked: Candidate[][] = [];
  for (const keywords of queries) ranked.push(rankAlone(index, keywords, limit, except));
  if (queries.length === 0) {
    // More are fetched than needed, since near-duplicates are dropped afterwards.
    const recent = newest(index, 2 * limit + except.size);
    ranked.push(recent.filter(({ lesson }) => !except.has(lesson.id)).slice(0, 2 * limit));
  }
  const own = work.inProgress.slice(0, WORK.maxTitles).map(({ id }) =>
    lessonsOfBead(index, id, limit)
  );
  const ofOwnBeads = interleave(own);
  const byTitle = distinctMatches([...ofOwnBeads, ...interleave(ranked)]).slice(ofOwnBeads.length);
  return newestOfDuplicates(mustChecksFirst(interleave([ofOwnBeads, byTitle])), limit);
}
