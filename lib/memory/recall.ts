/** What the hooks recall, a function for each kind of cue. */

import type { Failure } from "../failure/read.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { hasLessons, type Project } from "../project/project.ts";
import { LessonIndex } from "../search/index/lesson_index.ts";
import { INDEXING_BUDGET_MS, withIndex } from "../search/index/open_index.ts";
import type { Explanation } from "../search/rank/by_failure.ts";
import {
  type Candidate,
  choose,
  distinct,
  type Match,
  newestOfTwins,
} from "../search/rank/choose.ts";
import type { Work } from "../search/rank/current_work.ts";
import { storeOf } from "../store/files.ts";

/** How many lessons are wanted, and which the model has already. */
export interface Budget {
  slots: number;
  wasShown(id: string): boolean;
}

async function recall(
  project: Project,
  find: (index: LessonIndex) => Promise<Match[]>,
): Promise<Match[]> {
  if (!hasLessons(project.root)) return [];
  const found = await withIndex(storeOf(project.root), { budgetMs: INDEXING_BUDGET_MS }, find);
  if (found.length === 0) return [];
  const { deletedFiles } = await import("./deleted_files.ts");
  const deleted = deletedFiles(project, found.map(({ lesson }) => lesson));
  return found.map(({ lesson, words, focus }) => ({
    lesson,
    words,
    focus,
    deleted: deleted.get(lesson.id),
  }));
}

export function recallForPrompt(
  project: Project,
  prompt: string,
  room: Budget,
): Promise<Match[]> {
  return recall(
    project,
    async (index) => {
      const { lessonsForPrompt } = await import("../search/rank/by_prompt.ts");
      return choose(await lessonsForPrompt(index, prompt), room.slots, room.wasShown);
    },
  );
}

export interface Explained {
  /** What to show. */
  matches: Match[];
  /** The lessons that are about this very error. */
  about: string[];
  /** The best of those that may explain it. */
  likeliest?: string;
}

export async function recallForFailure(
  project: Project,
  failure: Failure,
  budget: Budget,
): Promise<Explained> {
  let all: Explanation[] = [];
  const matches = await recall(project, async (index) => {
    const { lessonsForFailure } = await import("../search/rank/by_failure.ts");
    all = await lessonsForFailure(index, failure);
    return choose(all, budget.slots, budget.wasShown);
  });
  const about = all.filter(({ isAbout }) => isAbout).map(({ lesson }) => lesson.id);
  return { matches, about, likeliest: all[0]?.lesson.id };
}

/** The lessons that are about an error of which only the line is kept. */
export async function lessonsAbout(
  project: Project,
  signature: string,
  error: string,
): Promise<string[]> {
  const failure: Failure = {
    signature,
    cause: { text: error, kind: "error", at: 0 },
    others: [],
    commands: [],
  };
  return (await recallForFailure(project, failure, { slots: 0, wasShown: () => false })).about;
}

/** The paths are relative to the checkout. */
export function recallForFiles(
  project: Project,
  paths: string[],
  room: Budget,
): Promise<Match[]> {
  return recall(project, async (index) => {
    const { lessonsNaming } = await import("../search/rank/by_file.ts");
    const candidates: Candidate[] = [];
    for (const path of paths) {
      candidates.push(...lessonsNaming(index, project.checkout, path));
    }
    return choose(candidates, room.slots, room.wasShown);
  });
}

/** A task's own bead may fill this many slots. */
const SLOTS_FOR_BEAD = 3;

export function recallForTask(
  project: Project,
  task: { text: string; bead?: string },
  slots: number,
): Promise<Match[]> {
  return recall(project, async (index) => {
    const { lessonsOfBead } = await import("../search/rank/current_work.ts");
    const { lessonsForPrompt } = await import("../search/rank/by_prompt.ts");
    const own = task.bead ? lessonsOfBead(index, task.bead, SLOTS_FOR_BEAD) : [];
    return newestOfTwins(distinct([...own, ...await lessonsForPrompt(index, task.text)]), slots);
  });
}

export interface Opening {
  traps: Lesson[];
  /** Those for the work at hand, or the newest where there is neither such work nor a trap. */
  lessons: Match[];
  /** How many lines of the store cannot be read. */
  unreadable: number;
}

export async function recallForOpening(
  project: Project,
  work: Work | undefined,
  slots: { traps: number; work: number },
): Promise<Opening> {
  const { lessonsForWork } = await import("../search/rank/current_work.ts");
  const { trapsIn } = await import("./traps.ts");
  let traps: Lesson[] = [];
  let unreadable = 0;
  const lessons = await recall(project, async (index) => {
    unreadable = index.unreadableLines();
    traps = trapsIn(index, project.root, slots.traps);
    const limit = traps.length > 0 ? Math.ceil(slots.work / 2) : slots.work;
    const found = work ? await lessonsForWork(index, work, limit) : [];
    return found.filter(({ words }) => words.length > 0 || traps.length === 0);
  });
  return { traps, lessons, unreadable };
}
