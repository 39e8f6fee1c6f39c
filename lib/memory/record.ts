import { hasPrivateBeads } from "../beads/presence.ts";
import { isGitHalfway } from "../project/git_state.ts";
import { hasStore, type Project } from "../project/project.ts";
import { type Addition, addLessons, planAddition } from "../store/add_lessons.ts";
import { type Returned, writeBack } from "../store/copy/write_back.ts";
import { cleanDrafts, type Draft } from "../store/draft.ts";
import { ARCHIVE, type Store, storeOf } from "../store/files.ts";
import { untrackedParts } from "../store/git_rules.ts";
import { createStore, withWriteLock } from "../store/lock.ts";
import { isRotationDue, rotate, type Rotation } from "../store/rotate.ts";
import { messageOf } from "../support/errors.ts";

/** Makes the store ready for writing. A new one is as private as the project's beads. */
export async function startStore(store: Store): Promise<void> {
  createStore(store, { isPrivate: !hasStore(store.root) && await hasPrivateBeads(store.root) });
}

export type NewLesson = Draft;

export interface Recorded extends Addition {
  /** What git had dropped from the store, and is back in it now. */
  returned?: Returned;
  /** Set where the lessons were stored but the file could not be rotated. */
  rotationFault?: string;
  /** The file is due for rotation, but git does not track the archive. */
  isRotationWaiting?: boolean;
}

/** An archive that git does not track would take the lessons out of every clone. */
async function rotateIfSafe(store: Store, rotation: Rotation): Promise<Partial<Recorded>> {
  try {
    const untracked = isRotationDue(store, rotation) ? await untrackedParts(store) : undefined;
    if (untracked?.includes(ARCHIVE)) return { isRotationWaiting: true };
    if (untracked) withWriteLock(store, () => rotate(store, rotation));
    return {};
  } catch (error) {
    return { rotationFault: `could not rotate the store: ${messageOf(error)}` };
  }
}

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
): Promise<Recorded> {
  const store = storeOf(project.root);
  const clean = await cleanDrafts(drafts, project.checkout, onProgress);
  if (isDryRun || clean.length === 0) return planAddition(store, clean);
  if (!hasStore(project.root) && !isGitHalfway(project.root)) await startStore(store);
  const returned = await writeBack(store);
  const addition = addLessons(store, clean, revives);
  return {
    ...addition,
    returned,
    ...addition.isWaiting ? {} : await rotateIfSafe(store, rotation),
  };
}
