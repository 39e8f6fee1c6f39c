/** What keeps lessons safe from git. */
import type { Project } from "../project/project.ts";
import { changeStore, type Wait, waitOf } from "../store/change.ts";
import { copyRecent } from "../store/copy/catch_up.ts";
import { COMMAND_TIMEOUT_MS, settleCopy } from "../store/copy/settle.ts";
import { type CaughtUp, writeBack } from "../store/copy/write_back.ts";
import { storeOf } from "../store/files.ts";
import { commandToTrack, untrackedParts } from "../store/git_rules.ts";
import { createMissingFiles } from "../store/lock.ts";

/** Makes the safety copy agree with git's history. A command does this before it reads the store. */
export function catchUpWithGit(project: Project): void {
  settleCopy(storeOf(project.root), COMMAND_TIMEOUT_MS);
}

export function copyLessonsSince(project: Project, since: number): void {
  copyRecent(storeOf(project.root), since);
}

/** The `git add` that a store needs if git tracks only part of it. Creates the files that it names. */
export function trackingAdvice(project: Project): string | undefined {
  const store = storeOf(project.root);
  if (!untrackedParts(store)?.length || waitOf(store)) return undefined;
  createMissingFiles(store);
  return commandToTrack(store);
}

/** What a change did to the store besides itself. */
export interface Aftermath extends Partial<CaughtUp> {
  /** The change waits in the safety copy until git has finished this. */
  waitsFor?: Wait;
}

/** Makes a change of several steps under one lock, once the files have caught up with git. */
export function inOneChange<T extends object>(
  project: Project,
  change: () => T,
): T & { aftermath: Aftermath } {
  const store = storeOf(project.root);
  return changeStore(store, ({ waitsFor }) => {
    const caughtUp = writeBack(store);
    return { ...change(), aftermath: { ...caughtUp, waitsFor } };
  });
}
