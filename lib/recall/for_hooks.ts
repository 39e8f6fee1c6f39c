/** What the hooks recall, a function for each kind of cue. */

import type { Failure } from "../failure/read.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { hasLessons, type Project, storesFor } from "../project/project.ts";
import { ruledLessons } from "../rules/load.ts";
import type { LessonIndex } from "../search/index/lesson_index.ts";
import { INDEXING_BUDGET_MS, withIndex } from "../search/index/open_index.ts";
import type { Explanation } from "../search/rank/by_failure.ts";
import {
  type Candidate,
  choose,
  distinct,
  interleave,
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

/** Each store has its own index, and so its own scores. They take turns, the project's first. */
async function fromStores<T extends Match>(
  stores: Project[],
  find: (index: LessonIndex, store: Project) => T[] | Promise<T[]>,
): Promise<T[]> {
  const lists: T[][] = [];
  for (const store of stores) {
    const found = await withIndex(
      storeOf(store.root),
      { budgetMs: INDEXING_BUDGET_MS },
      (index) => find(index, store),
    );
    lists.push(
      found.map((match) => ({
        ...match,
        lesson: { ...match.lesson, isPersonal: store.isPersonal },
      })),
    );
  }
  return interleave(lists);
}

/** A trigger says when its lesson comes, so such a lesson is never guessed at. */
async function idsWithTrigger(store: Project): Promise<Set<string>> {
  return new Set((await ruledLessons(store)).map(({ lesson }) => lesson.id));
}

/** With a note on each of the project's lessons whose files are gone. */
async function checked(project: Project, found: Match[]): Promise<Match[]> {
  const lessons = found.map(({ lesson }) => lesson).filter(({ isPersonal }) => !isPersonal);
  if (lessons.length === 0) return found;
  const deleted = (await import("./deleted_files.ts")).deletedFiles(project, lessons);
  return found.map((match) => ({ ...match, deleted: deleted.get(match.lesson.id) }));
}

export async function recallForPrompt(
  project: Project,
  prompt: string,
  { slots, wasShown }: Budget,
): Promise<Match[]> {
  const found = await fromStores(storesFor(project), async (index, store) => {
    const { lessonsForPrompt } = await import("../search/rank/by_prompt.ts");
    // A personal store lacks most of a project's words, and must not take them for typos.
    const options = { isExact: store.isPersonal, except: await idsWithTrigger(store) };
    return choose(await lessonsForPrompt(index, prompt, options), slots, wasShown);
  });
  return await checked(project, found.slice(0, slots));
}

export interface Explained {
  /** What to show. */
  matches: Match[];
  /** The lessons that are about this very error, newest first. */
  about: Lesson[];
}

export async function recallForFailure(
  project: Project,
  failure: Failure,
  { slots, wasShown }: Budget,
): Promise<Explained> {
  const all: Explanation[] = await fromStores(
    storesFor(project),
    async (index) =>
      (await import("../search/rank/by_failure.ts")).lessonsForFailure(index, failure),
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
    matches: await checked(project, matches),
    about: about.map(({ lesson }) => lesson),
  };
}

/** The lessons that are about an error of which only the line is kept. */
export async function lessonsAbout(
  project: Project,
  signature: string,
  error: string,
): Promise<Lesson[]> {
  const failure: Failure = {
    signature,
    cause: { text: error, kind: "error", at: 0 },
    others: [],
    commands: [],
  };
  return (await recallForFailure(project, failure, { slots: 0, wasShown: () => false })).about;
}

/** The paths are relative to the checkout. A personal lesson is about no project's files. */
export async function recallForFiles(
  project: Project,
  paths: string[],
  { slots, wasShown }: Budget,
  isWanted: (lesson: Lesson, path: string) => boolean,
): Promise<Match[]> {
  const found = await fromStores(hasLessons(project.root) ? [project] : [], async (index) => {
    const { lessonsNaming } = await import("../search/rank/by_file.ts");
    const naming = (path: string): Candidate[] =>
      lessonsNaming(index, project.checkout, path).filter(({ lesson }) => isWanted(lesson, path));
    return choose(paths.flatMap(naming), slots, wasShown);
  });
  return await checked(project, found);
}

/** A task's own bead may fill this many slots. */
const SLOTS_FOR_BEAD = 3;

export async function recallForTask(
  project: Project,
  task: { text: string; bead?: string },
  slots: number,
): Promise<Match[]> {
  const found = await fromStores(storesFor(project), async (index, store) => {
    const { lessonsOfBead } = await import("../search/rank/current_work.ts");
    const { lessonsForPrompt } = await import("../search/rank/by_prompt.ts");
    const own = task.bead ? lessonsOfBead(index, task.bead, SLOTS_FOR_BEAD) : [];
    const guessed = await lessonsForPrompt(index, task.text, {
      except: await idsWithTrigger(store),
    });
    return newestOfTwins(distinct([...own, ...guessed]), slots);
  });
  return await checked(project, found.slice(0, slots));
}

export interface Opening {
  traps: Lesson[];
  /** Those for the work at hand, or the newest where there is neither such work nor a trap. */
  lessons: Match[];
  /** How many lines of the stores cannot be read. */
  unreadable: number;
}

export async function recallForOpening(
  project: Project,
  work: Work | undefined,
  slots: { traps: number; work: number },
): Promise<Opening> {
  const { describesWork, lessonsForWork } = await import("../search/rank/current_work.ts");
  const { TrapFinder } = await import("./traps.ts");
  const finder = new TrapFinder(project.root);
  let unreadable = 0;
  let ranked: Lesson[] | undefined;
  // The project comes last, since how much its work gets depends on the traps of both stores.
  const lessons = await fromStores(storesFor(project).reverse(), async (index, { isPersonal }) => {
    unreadable += index.unreadableLines();
    finder.consider(index, isPersonal);
    if (!work || isPersonal) return [];
    const traps = finder.likeliest(slots.traps);
    ranked = traps;
    const except = await idsWithTrigger(project);
    // The user's own traps are in every project, and must not hide what is new in this one.
    if (traps.every(({ isPersonal }) => isPersonal)) {
      return await lessonsForWork(index, work, slots.work, except);
    }
    const found = describesWork(work)
      ? await lessonsForWork(index, work, Math.ceil(slots.work / 2), except)
      : [];
    return found.filter(({ lesson }) => !traps.some(({ id }) => id === lesson.id));
  });
  const traps = ranked ?? finder.likeliest(slots.traps);
  return { traps, lessons: await checked(project, lessons), unreadable };
}
