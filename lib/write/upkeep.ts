import type { Reply } from "../agents/event.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { hasStore, keepsMemory } from "../project/project.ts";
import { sparseAdvice } from "../project/sparse.ts";
import type { HookContext } from "../session/hook.ts";
import { withLockOn } from "../store/lock.ts";
import { setUpMergeDriver } from "../store/merge_driver.ts";
import { type Store, storeOf } from "../store/store.ts";
import { localEntries, takeUnreported } from "../store/unshared.ts";
import { waitOf } from "../store/writer.ts";
import { describeWriteNotes } from "./change.ts";

/** The lessons that git discarded, of which the user has not heard yet. */
function newlyDiscarded(store: Store): Lesson[] {
  if (
    localEntries(store).unshared.every(({ isNamed, isPrivate }) => isNamed || isPrivate) ||
    waitOf(store)
  ) return [];
  // A writer that holds the lock has its line in the journal, and not yet in the file.
  return hasStore(store.root)
    ? withLockOn(store.folder, () => takeUnreported(store))
    : takeUnreported(store);
}

/** Looks after the store at a session's start, and tells the user what is amiss. It changes no tracked file. */
export function checkStore({ project }: HookContext<"session">): Reply {
  const sparse = sparseAdvice(project.root);
  if (sparse) return { alert: `hardwon: ${sparse}`, context: `hardwon: ${sparse}` };
  if (!keepsMemory(project.root)) return {};
  const store = storeOf(project);
  setUpMergeDriver(store);
  const lines = describeWriteNotes({ discarded: newlyDiscarded(store) });
  return lines.length > 0 ? { alert: `hardwon: ${lines.join("\n")}` } : {};
}
