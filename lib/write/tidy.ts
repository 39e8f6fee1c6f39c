import { retirementsOf } from "../store/contents.ts";
import { pathIn, UNREADABLE } from "../store/files.ts";
import {
  neededRepairs,
  type Repairs,
  setAsideUnreadable,
  tidy,
  unreadableLines,
} from "../store/repairs.ts";
import { isPurged } from "../store/retirements.ts";
import type { Store } from "../store/store.ts";
import { localEntries } from "../store/unshared.ts";
import { waitOf } from "../store/writer.ts";
import { inOneChange, type WriteNotes } from "./change.ts";
import { scrubTraces } from "./purge.ts";

/** Makes the repairs that lose no lesson, or only finds them, and returns them file by file. */
export function tidyStore(
  store: Store,
  isDryRun: boolean,
): { repairs: Repairs[]; notes: WriteNotes } {
  if (isDryRun) return { repairs: neededRepairs(store), notes: {} };
  const isBehind = localEntries(store).waiting.length > 0 && !waitOf(store);
  const notes = isBehind ? inOneChange(store, () => ({})).notes : {};
  const repairs = tidy(store);
  if (repairs.some(({ purged }) => purged > 0)) {
    scrubTraces(
      store,
      store,
      [...retirementsOf(store).values()].filter(isPurged).map(({ id }) => id),
    );
  }
  return { repairs, notes };
}

/** Moves the unreadable lines out of the store, or only counts them, and says where they go. */
export function setAsideLines(
  store: Store,
  isDryRun: boolean,
): { count: number; path: string } {
  const count = isDryRun ? unreadableLines(store).length : setAsideUnreadable(store);
  return { count, path: pathIn(store, UNREADABLE) };
}
