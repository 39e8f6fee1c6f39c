/** What goes with every change of a store. */

import type { Lesson } from "../lesson/lesson.ts";
import { lessonStart } from "../lesson/shown.ts";
import { commandToTrack, untrackedParts } from "../store/git_rules.ts";
import { createMissingFiles } from "../store/lock.ts";
import { landWaiting } from "../store/retire.ts";
import type { Store } from "../store/store.ts";
import { discardedEntries, localEntries, noteCommits, takeUnreported } from "../store/unshared.ts";
import { changeStore, type Wait, waitOf } from "../store/writer.ts";
import { plural } from "../support/text.ts";

/** What a change did or found besides itself. */
export interface WriteNotes {
  /** The change waits in the journal until this is over. */
  waitsFor?: Wait;
  /** How many lessons had changes waiting, which are in the files now. */
  landed?: number;
  /** The lessons that git discarded, of which the user has not heard yet. */
  discarded?: Lesson[];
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
    const landed = landWaiting(store);
    const discarded = takeUnreported(store);
    const result = change();
    const isStillOut = ({ id }: Lesson): boolean =>
      discardedEntries(store).some((entry) => entry.id === id);
    return {
      ...result,
      notes: { landed, discarded: discarded.slice(0, MAX_IDS).filter(isStillOut) },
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

/** Tells a person what else a write did or found. */
export function describeWriteNotes({ waitsFor, landed = 0, discarded = [] }: WriteNotes): string[] {
  const ids = discarded.slice(0, MAX_IDS).map(({ id }) => id).join(" ");
  return [
    ...landed > 0
      ? [`Wrote the changes to ${plural(landed, "lesson")} that had been waiting.`]
      : [],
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
