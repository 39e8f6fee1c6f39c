/** What the hooks recall, a function for each kind of cue. */

import type { Failure } from "../failure/read.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { hasLessons, type Project } from "../project/project.ts";
import { ruledLessons } from "../rules/load.ts";
import type { LessonIndex } from "../search/index/lesson_index.ts";
import { INDEXING_BUDGET_MS, withIndex } from "../search/index/open_index.ts";
import { type Explanation, lessonsForFailure } from "../search/rank/by_failure.ts";
import { lessonsNaming } from "../search/rank/by_file.ts";
import { lessonsForPrompt } from "../search/rank/by_prompt.ts";
import { describesWork, lessonsForWork, lessonsOfBead, type Work } from "../search/rank/by_work.ts";
import {
  type Candidate,
  choose,
  distinctMatches,
  interleave,
  type Match,
  newestOfDuplicates,
} from "../search/rank/choose.ts";
import { type Store, storeOf, storesFor } from "../store/store.ts";
import { deletedFiles } from "./deleted_files.ts";
import { TrapFinder } from "./traps/find.ts";

/** How many lessons are wanted, and which the model has already. */
export interface Quota {
  slots: number;
  wasShown(id: string): boolean;
}

/** Each store has its own index, and so its own scores. They take turns, the project's first. */
function fromStores<T extends Match>(stores: Store[], find: (index: LessonIndex) => T[]): T[] {
  return interleave(
    stores.map((store) => withIndex(store, { budgetMs: INDEXING_BUDGET_MS }, find)),
  );
}

/** A trigger says when its lesson comes, so such a lesson is never guessed at. */
function idsWithTrigger({ store }: LessonIndex): Set<string> {
  return new Set((ruledLessons(store)).map(({ lesson }) => lesson.id));
}

/** Adds to each match the files that its lesson names and that have been deleted. */
function withDeletedFiles(project: Project, found: Match[]): Match[] {
  const deleted = deletedFiles(project, found.map(({ lesson }) => lesson));
  return found.map((match) => ({ ...match, deleted: deleted.get(match.lesson.id) }));
}

export function recallForPrompt(
  project: Project,
  prompt: string,
  { slots, wasShown }: Quota,
): Match[] {
  const found = fromStores(storesFor(project), (index) => {
    // A personal store lacks most of a project's words, and must not take them for typos.
    const options = { isExact: index.store.scope === "personal", except: idsWithTrigger(index) };
    return choose(lessonsForPrompt(index, prompt, options), slots, wasShown);
  });
  return withDeletedFiles(project, found.slice(0, slots));
}

export interface Explained {
  /** What to show. */
  matches: Match[];
  /** The lessons that are about this very error, newest first. */
  about: Lesson[];
}

export function recallForFailure(
  project: Project,
  failure: Failure,
  { slots, wasShown }: Quota,
): Explained {
  const all: Explanation[] = fromStores(
    storesFor(project),
    (index) => lessonsForFailure(index, failure),
  );
  // Of two lessons about one error, the newer may correct the older.
  const about = all.filter(({ isAbout }) => isAbout).sort((a, b) =>
    b.lesson.ts - a.lesson.ts || b.number - a.number
  );
  const others = choose(all.filter(({ isAbout }) => !isAbout), slots, wasShown);
  const matches = [...about.filter(({ lesson }) => !wasShown(lesson.id)), ...others].slice(
    0,
    slots,
  );
  return {
    matches: withDeletedFiles(project, matches),
    about: about.map(({ lesson }) => lesson),
  };
}

/** The lessons that are about an error of which only the line is kept. */
export function lessonsAbout(
  project: Project,
  signature: string,
  error: string,
): Lesson[] {
  const failure: Failure = {
    signature,
    cause: { text: error, kind: "error", at: 0 },
    others: [],
    commands: [],
  };
  return (recallForFailure(project, failure, { slots: 0, wasShown: () => false })).about;
}

/** The paths are relative to the checkout. A personal lesson is about no project's files. */
export function recallForFiles(
  project: Project,
  paths: string[],
  { slots, wasShown }: Quota,
  isWanted: (lesson: Lesson, path: string) => boolean,
): Match[] {
  const found = fromStores(hasLessons(project.root) ? [storeOf(project)] : [], (index) => {
    const naming = (path: string): Candidate[] =>
      lessonsNaming(index, project.checkout, path).filter(({ lesson }) => isWanted(lesson, path));
    return choose(paths.flatMap(naming), slots, wasShown);
  });
  return withDeletedFiles(project, found);
}

/** A task's own bead may fill this many slots. */
const SLOTS_FOR_BEAD = 3;

export function recallForTask(
  project: Project,
  task: { text: string; bead?: string },
  slots: number,
): Match[] {
  const found = fromStores(storesFor(project), (index) => {
    const own = task.bead ? lessonsOfBead(index, task.bead, SLOTS_FOR_BEAD) : [];
    const guessed = lessonsForPrompt(index, task.text, {
      except: idsWithTrigger(index),
    });
    return newestOfDuplicates(distinctMatches([...own, ...guessed]), slots);
  });
  return withDeletedFiles(project, found.slice(0, slots));
}

export interface Opening {
  traps: Lesson[];
  /** Those for the work at hand, or the newest where there is neither such work nor a trap. */
  lessons: Match[];
  /** How many lines of the stores cannot be read. */
  unreadable: number;
}

export function recallForOpening(
  project: Project,
  work: Work | undefined,
  slots: { traps: number; work: number },
): Opening {
  const finder = new TrapFinder(project.root);
  let unreadable = 0;
  let ranked: Lesson[] | undefined;
  // The project comes last, since how much its work gets depends on the traps of both stores.
  const lessons = fromStores(storesFor(project).reverse(), (index) => {
    unreadable += index.unreadableLines();
    finder.consider(index);
    if (!work || index.store.scope === "personal") return [];
    const traps = finder.likeliest(slots.traps);
    ranked = traps;
    const except = idsWithTrigger(index);
    // The user's own traps are in every project, and must not hide what is new in this one.
    if (traps.every(({ isPersonal }) => isPersonal)) {
      return lessonsForWork(index, work, slots.work, except);
    }
    const found = describesWork(work)
      ? lessonsForWork(index, work, Math.ceil(slots.work / 2), except)
      : [];
    return found.filter(({ lesson }) => !traps.some(({ id }) => id === lesson.id));
  });
  const traps = ranked ?? finder.likeliest(slots.traps);
  return { traps, lessons: withDeletedFiles(project, lessons), unreadable };
}
