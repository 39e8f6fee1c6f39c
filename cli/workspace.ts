import process from "node:process";
import { findProject, hasLessons, type Project } from "../lib/project/project.ts";
import { loadSettings, type Settings } from "../lib/project/settings.ts";
import { sparseAdvice } from "../lib/project/sparse.ts";
import { type Store, storesFor } from "../lib/store/store.ts";
import { describeWriteNotes, trackingAdvice } from "../lib/write/change.ts";
import { conflictWarning } from "../lib/write/init.ts";
import type { Recorded } from "../lib/write/record.ts";
import { print, warn } from "./terminal.ts";

/** The project that the command was run in. */
export function workspace(): Project {
  return findProject(process.cwd());
}

export function noStoreIn({ root }: Project): string {
  return sparseAdvice(root) ?? `there is no store in ${root}. Start one with: hardwon init`;
}

/** For the commands that have nothing to do without a store. */
export function workspaceWithStore(): Project {
  const here = workspace();
  if (!hasLessons(here.root) || sparseAdvice(here.root)) throw new Error(noStoreIn(here));
  return here;
}

/** For the commands that serve the personal store too. */
export function workspaceWithLessons(): Project {
  const here = workspace();
  if (storesFor(here).length === 0) throw new Error(noStoreIn(here));
  warnIfSparse(here);
  return here;
}

/** The settings, after a warning for each that cannot be used. */
export function settingsOf({ root }: Project): Settings {
  const { settings, problems } = loadSettings(root);
  for (const problem of problems) warn(`${problem}. The default applies.`);
  return settings;
}

export function warnOfConflicts(store: Store): void {
  const warning = conflictWarning(store);
  if (warning) print(`On GitHub, ${warning.problem}. ${warning.remedy}`);
}

export function warnIfSparse({ root }: Project): void {
  const advice = sparseAdvice(root);
  if (advice) warn(advice);
}

/** Ends a command that changed the store: says what else that did, and what git still needs. */
export function afterWrite(
  store: Store,
  { notes, isNewStore, rotationError, leftover }:
    & Pick<Recorded, "notes" | "isNewStore" | "rotationError">
    & { leftover?: string },
): void {
  if (isNewStore && store.scope === "personal") {
    print(`Your personal lessons are kept in ${store.folder}.`);
  } else if (isNewStore && !notes.waitsFor) {
    print(`There was no store here, so this started one in ${store.folder}.`);
    warnOfConflicts(store);
  }
  print(...describeWriteNotes(notes));
  if (isNewStore !== undefined && store.scope === "project") warnIfSparse(store);
  for (const trouble of [leftover, rotationError]) if (trouble) warn(trouble);
  const command = trackingAdvice(store);
  if (command) {
    warn(`git tracks only part of the store, so commit -a would share half of it. Run: ${command}`);
  }
}
