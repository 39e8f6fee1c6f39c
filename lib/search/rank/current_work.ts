import type { LessonIndex } from "../index/lesson_index.ts";
import { branchKeywords, titleKeywords } from "../text/keywords.ts";
import type { Token } from "../text/terms.ts";
import { distinct, interleave, type Recalled, withWords } from "./choose.ts";
import { search } from "./search.ts";

export interface Work {
  inProgress: { id: string; title: string }[];
  open: { title: string }[];
  branch?: string;
}

/** More titles than this cannot each get a slot. */
const MAX_TITLES = 20;

async function rankAlone(
  index: LessonIndex,
  keywords: Token[],
  limit: number,
): Promise<Recalled[]> {
  const hits = await search(index, keywords, { limit, withTags: true });
  return hits.filter(({ score }) => score >= 0.3 * (hits[0]?.score ?? 0)).map(withWords);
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
    ...work.open.slice(0, MAX_TITLES).map(({ title }) => titleKeywords(title)),
  ].filter((keywords) => keywords.length > 0).slice(0, MAX_TITLES);
  const ranked: Recalled[][] = [];
  for (const keywords of queries) ranked.push(await rankAlone(index, keywords, limit));
  if (queries.length === 0) {
    ranked.push(index.lessons(index.newest(limit)).map((lesson) => ({ lesson, words: [] })));
  }
  const own = work.inProgress.slice(0, MAX_TITLES).map(({ id }) => lessonsOfBead(index, id, limit));
  return distinct([...interleave(own), ...interleave(ranked)]).slice(0, limit);
}
