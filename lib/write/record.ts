import { hasPrivateBeads, isForeign } from "../beads/presence.ts";
import { gitRoot } from "../project/checkouts.ts";
import { hasLessons, hasStore } from "../project/project.ts";
import { addLessons, type Outcome } from "../store/add_lessons.ts";
import { cleanDraft, type Draft } from "../store/draft.ts";
import { ARCHIVE } from "../store/files.ts";
import { isPrivateStore, untrackedParts } from "../store/git_rules.ts";
import { createStore, withWriteLock } from "../store/lock.ts";
import { isRotationDue, rotate, type Rotation } from "../store/rotate.ts";
import type { Store } from "../store/store.ts";
import { waitOf } from "../store/writer.ts";
import { messageOf } from "../support/errors.ts";
import { makePrivateFolder } from "../support/user_folders.ts";
import { inOneChange, type WriteNotes } from "./change.ts";

/** Makes the store ready for writing. A new one is as private as the project's beads. */
export function startStore(store: Store): void {
  createStore(store, {
    isPrivate: store.scope === "project" && !hasStore(store.root) && hasPrivateBeads(store.root),
  });
}

export interface Recorded {
  outcomes: Outcome[];
  notes: WriteNotes;
  /** There was no store until now. */
  isNewStore?: boolean;
  /** Set where the lessons were stored but the file could not be rotated. */
  rotationError?: string;
  /** The file is due for rotation, but git does not track the archive. */
  isRotationWaiting?: boolean;
}

/** An archive that git does not track would take the lessons out of every clone. */
function rotateIfSafe(store: Store, rotation: Rotation): Partial<Recorded> {
  try {
    const untracked = isRotationDue(store, rotation) ? untrackedParts(store) : undefined;
    if (untracked?.includes(ARCHIVE)) return { isRotationWaiting: true };
    if (untracked) withWriteLock(store, () => rotate(store, rotation));
    return {};
  } catch (error) {
    return { rotationError: `could not rotate the store: ${messageOf(error)}` };
  }
}

/** Runs a change that adds lessons, in a store that is started and rotated as needed. */
export function withRecording<T extends { outcomes: Outcome[] }>(
  store: Store,
  rotation: Rotation,
  change: () => T,
): T & Recorded {
  const isNewStore = !hasLessons(store.root);
  if (store.scope === "personal") makePrivateFolder(store.root);
  if (!hasStore(store.root) && !waitOf(store)) startStore(store);
  const result = inOneChange(store, change);
  return {
    ...result,
    isNewStore,
    ...result.notes.waitsFor ? {} : rotateIfSafe(store, rotation),
  };
}

/** Redacts the drafts and stores those that are new. Once it returns, they are on disk. */
export function recordLessons(store: Store, drafts: Draft[], rotation: Rotation): Recorded {
  const clean = drafts.map((draft) => cleanDraft(draft, store.checkout));
  return withRecording(store, rotation, () => addLessons(store, clean));
}

/** Whether a lesson from the beads in this folder must stay out of the store, since git would share it. */
export function mustStayPrivate(store: Store, beadsAt: string): boolean {
  const { root } = store;
  if (!gitRoot(root) || !hasStore(root)) return false;
  const areBeadsPrivate = isForeign(root, beadsAt) || hasPrivateBeads(root);
  return areBeadsPrivate && !isPrivateStore(store);
}
