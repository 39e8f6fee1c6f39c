/** What goes with every change of a store. */

import process from "node:process";
import type { Lesson } from "../lesson/lesson.ts";
import { lessonStart } from "../lesson/shown.ts";
import { placeOfRule } from "../project/ignoring.ts";
import {
  commandToTrack,
  isPrivateStore,
  ruleHidingStore,
  untrackedParts,
} from "../store/git_rules.ts";
import { lessonFileNames } from "../store/lesson_files.ts";
import { createMissingFiles } from "../store/lock.ts";
import { landWaiting } from "../store/retire.ts";
import { repositoryOf, type Store } from "../store/store.ts";
import { discardedEntries, localEntries, noteCommits, takeUnreported } from "../store/unshared.ts";
import { changeStore, type Wait, waitOf } from "../store/writer.ts";
import { dirname, join, relative } from "../support/paths.ts";
import { plural, shellWord } from "../support/text.ts";

/** What a change did or found besides itself. */
export interface WriteNotes {
  /** The change waits in the journal until this is over. */
  waitsFor?: Wait;
  /** How many lessons had changes waiting, which are in the files now. */
  landed?: number;
  /** The lessons that git discarded, of which the user has not heard yet. */
  discarded?: Lesson[];
  /** The lessons' files that the change created, which `git commit -a` would leave out. */
  newFiles?: string[];
  /** The rule by which git ignores those. */
  ignoredBy?: string;
}

/** The files that are new beside an earlier listing. None where git has no part in the store. */
export function newFilesSince(store: Store, before: string[]): WriteNotes {
  const created = new Set(lessonFileNames(store)).difference(new Set(before));
  if (created.size === 0 || !repositoryOf(store) || isPrivateStore(store)) return {};
  const rule = ruleHidingStore(store);
  return {
    newFiles: [...created].map((name) => join(store.folder, name)),
    ignoredBy: rule && placeOfRule(rule),
  };
}

/** Makes a change of several steps under one lock, after any that was put off. */
export function inOneChange<T extends object>(
  store: Store,
  change: () => T,
): T & { notes: WriteNotes } {
  return changeStore(store, ({ waitsFor }) => {
    if (waitsFor) return { ...change(), notes: { waitsFor } };
    // Asked now, since a commit leaves every reflog once its worktree and its branch are gone.
    noteCommits(store);
    const before = lessonFileNames(store);
    const landed = landWaiting(store);
    const discarded = takeUnreported(store);
    const result = change();
    const isStillOut = ({ id }: Lesson): boolean =>
      discardedEntries(store).some((entry) => entry.id === id);
    return {
      ...result,
      notes: {
        landed,
        discarded: discarded.slice(0, MAX_IDS).filter(isStillOut),
        ...newFilesSince(store, before),
      },
    };
  });
}

/** The `git add` that a store needs if git tracks only part of it. Creates the files that it names. */
export function trackingAdvice(store: Store): string | undefined {
  if (!untrackedParts(store)?.length || waitOf(store)) return undefined;
  createMissingFiles(store);
  return commandToTrack(store);
}

const NAMED_LESSONS = 5;
const MAX_IDS = 200;

export function describeNewFiles({ newFiles = [], ignoredBy }: WriteNotes): string[] {
  const [first] = newFiles;
  if (!first) return [];
  const path = shellWord(relative(process.cwd(), newFiles.length === 1 ? first : dirname(first)));
  const what = newFiles.length === 1 ? "a new file" : `${newFiles.length} new files`;
  return [
    ignoredBy
      ? `This made ${what}, which git ignores by ${ignoredBy}. Change that rule, or run: git add -f ${path}`
      : `This made ${what}, to commit with your work: git add ${path}`,
  ];
}

/** Tells a person what else a write did or found. */
export function describeWriteNotes(notes: WriteNotes): string[] {
  const { waitsFor, landed = 0, discarded = [] } = notes;
  const ids = discarded.slice(0, MAX_IDS).map(({ id }) => id).join(" ");
  return [
    ...landed > 0
      ? [`Wrote the changes to ${plural(landed, "lesson")} that had been waiting.`]
      : [],
    ...describeNewFiles(notes),
    ...discarded.length > 0
      ? [
        "This was never committed, and the store's files no longer have it. It is still recalled on this machine, without its rules:",
        ...discarded.slice(0, NAMED_LESSONS).map((lesson) =>
          `  ${lesson.id} ${lessonStart(lesson)}`
        ),
        `To share it, run: hardwon restore ${ids}`,
        `To drop it, run: hardwon forget ${ids}`,
      ]
      : [],
    ...waitsFor
      ? [
        `Because of ${waitsFor}, this waits in the journal. It reaches the store's files, and its rules, with the next write after that, or with: hardwon tidy`,
      ]
      : [],
  ];
}

/** False for a lesson that is unshared, or whose change still waits. */
export function isInFiles(store: Store, id: string): boolean {
  const { waiting, unshared } = localEntries(store);
  return ![...waiting, ...unshared].some((entry) => entry.id === id);
}
