import { hasPrivateBeads } from "../beads/presence.ts";
import { hasStore, type Project } from "../project/project.ts";
import { type Addition, addLessons, planAddition } from "../store/add_lessons.ts";
import { cleanDrafts, type Draft } from "../store/draft.ts";
import { type Store, storeOf } from "../store/files.ts";
import { createStore } from "../store/lock.ts";
import type { Rotation } from "../store/rotate.ts";

/** Makes the store ready for writing. A new one is as private as the project's beads. */
export async function startStore(store: Store): Promise<void> {
  createStore(store, { isPrivate: !hasStore(store.root) && await hasPrivateBeads(store.root) });
}

export type NewLesson = Draft;
export type Recorded = Addition;

export interface RecordOptions {
  /** Says what would happen, and writes nothing. */
  isDryRun?: boolean;
  /** Brings back a lesson that was retired or purged. */
  revives?: boolean;
  onProgress?: (share: number) => void;
}

/** Redacts the drafts and stores those that are new. Once it resolves, they are on disk. */
export async function recordLessons(
  project: Project,
  drafts: Draft[],
  rotation: Rotation,
  { isDryRun, revives, onProgress }: RecordOptions = {},
): Promise<Addition> {
  const store = storeOf(project.root);
  const clean = await cleanDrafts(drafts, project.checkout, onProgress);
  if (isDryRun || clean.length === 0) return planAddition(store, clean);
  if (!hasStore(project.root)) await startStore(store);
  return addLessons(store, clean, rotation, revives);
}
