/** What keeps lessons safe from git. */

import { lessonStart } from "../lesson/start.ts";
import { isGitHalfway } from "../project/git_state.ts";
import type { Project } from "../project/project.ts";
import { settleCopy } from "../store/copy/settle.ts";
import type { Returned } from "../store/copy/write_back.ts";
import { storeOf } from "../store/files.ts";
import { commandToTrack, untrackedParts } from "../store/git_rules.ts";
import { plural } from "../support/text.ts";

/** Makes the safety copy agree with git's history. A command does this before it reads the store. */
export async function catchUpWithGit(project: Project): Promise<void> {
  await settleCopy(storeOf(project.root), { isPatient: true });
}

/** Puts back what git has dropped from the store. Call it only beside another write. */
export async function bringBack(project: Project): Promise<Returned> {
  return await (await import("../store/copy/write_back.ts")).writeBack(storeOf(project.root));
}

export async function copyLessonsSince(project: Project, since: number): Promise<void> {
  await (await import("../store/copy/catch_up.ts")).copyRecent(storeOf(project.root), since);
}

/** The `git add` that a store needs if git tracks only part of it. Creates the files that it names. */
export async function trackingAdvice(project: Project): Promise<string | undefined> {
  const store = storeOf(project.root);
  if (isGitHalfway(store.root) || !(await untrackedParts(store))?.length) return undefined;
  (await import("../store/lock.ts")).createMissingFiles(store);
  return await commandToTrack(store);
}

const NAMED_LESSONS = 5;
const NAMED_IDS = 100;

/** Tells a person what came back, and how to undo that. */
export function describeReturned({ lessons = [], retired = [] }: Partial<Returned> = {}): string[] {
  const named = lessons.slice(0, NAMED_LESSONS).map(({ id, content }) =>
    `  ${id} ${lessonStart(content)}`
  );
  const ids = (all: string[]): string => all.slice(0, NAMED_IDS).join(" ");
  return [
    ...lessons.length === 0 ? [] : [
      `Put back ${plural(lessons.length, "lesson")} that only the safety copy had:`,
      ...named,
      `If that is unwanted, run: hardwon forget ${ids(lessons.map(({ id }) => id))}`,
    ],
    ...retired.length === 0 ? [] : [`Retired again, as the safety copy says: ${ids(retired)}`],
  ];
}
