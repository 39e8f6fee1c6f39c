/** What the hooks recall, a function for each kind of cue. */

import { hasLessons, type Project } from "../project/project.ts";
import { LessonIndex } from "../search/index/lesson_index.ts";
import { INDEXING_BUDGET_MS, withIndex } from "../search/index/open_index.ts";
import {
  type Candidate,
  choose,
  distinct,
  type Match,
  newestOfTwins,
} from "../search/rank/choose.ts";
import type { Work } from "../search/rank/current_work.ts";
import { storeOf } from "../store/files.ts";
import type { ShellRun } from "../support/shell_run.ts";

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

export function recallForFailure(
  project: Project,
  run: ShellRun,
  room: Budget,
): Promise<Match[]> {
  return recall(
    project,
    async (index) => {
      const { lessonsForFailure } = await import("../search/rank/by_failure.ts");
      return choose(await lessonsForFailure(index, run), room.slots, room.wasShown);
    },
  );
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

/** Also says how many lines of the store cannot be read. */
export async function recallForWork(
  project: Project,
  work: Work,
  slots: number,
): Promise<{ lessons: Match[]; unreadable: number }> {
  const { lessonsForWork } = await import("../search/rank/current_work.ts");
  let unreadable = 0;
  const lessons = await recall(project, (index) => {
    unreadable = index.unreadableLines();
    return lessonsForWork(index, work, slots);
  });
  return { lessons, unreadable };
}
