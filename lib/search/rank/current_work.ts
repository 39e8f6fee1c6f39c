import type { LessonIndex } from "../index/lesson_index.ts";
import { branchKeywords, titleKeywords } from "../text/keywords.ts";
import type { Token } from "../text/terms.ts";
import {
  distinct,
  interleave,
  mustChecksFirst,
  nearBest,
  type Recalled,
  withWords,
} from "./choose.ts";
import { search } from "./search.ts";
import { WORK } from "./tuning.ts";

export interface Work {
  inProgress: { id: string; title: string }[];
  open: { title: string }[];
  branch?: string;
}

async function rankAlone(
  index: LessonIndex,
  keywords: Token[],
  limit: number,
): Promise<Recalled[]> {
  const hits = await search(index, keywords, { limit, withTags: true });
  return nearBest(hits.map(withWords), WORK.nearBest);
}

/** A bead's own lessons, newest first. */
export function lessonsOfBead(index: LessonIndex, bead: string, limit: number): Recalled[] {
  return index.lessons(index.newest(limit, { beads: [bead] })).map((lesson) => ({
    lesson,
    words: [bead],
  }));
}

/** The lessons for the work at hand, or the most recent ones where nothing describes it. */
export async function lessonsForWork(
  index: LessonIndex,
  work: Work,
  limit: number,
): Promise<Recalled[]> {
  const queries = [
    ...work.inProgress.map(({ title }) => titleKeywords(title)),
    branchKeywords(work.branch ?? ""),
    ...work.open.slice(0, WORK.maxTitles).map(({ title }) => titleKeywords(title)),
  ].filter((keywords) => keywords.length > 0).slice(0, WORK.maxTitles);
  const ranked: Recalled[][] = [];
  for (const keywords of queries) ranked.push(await rankAlone(index, keywords, limit));
  if (queries.length === 0) {
    ranked.push(index.lessons(index.newest(limit)).map((lesson) => ({ lesson, words: [] })));
  }
  const own = work.inProgress.slice(0, WORK.maxTitles).map(({ id }) =>
    lessonsOfBead(index, id, limit)
  );
  const ofOwnBeads = interleave(own);
  const byTitle = distinct([...ofOwnBeads, ...interleave(ranked)]).slice(ofOwnBeads.length);
  return mustChecksFirst(interleave([ofOwnBeads, byTitle])).slice(0, limit);
}
