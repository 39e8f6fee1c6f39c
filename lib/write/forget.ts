import { type Found, lookUpAgain } from "../recall/look_up.ts";
import { redact } from "../secrets/redact.ts";
import { retirementsOf } from "../store/contents.ts";
import { lessonOfEntry, readJournal } from "../store/journal.ts";
import { restore, retire, type Retiree } from "../store/retire.ts";
import type { Store } from "../store/store.ts";
import { inOneChange, type WriteNotes } from "./change.ts";

/** Retires lessons within a change. Returns what could not be done as well, with its remedy. */
export function retireLessons(store: Store, unwanted: Retiree[]): string | undefined {
  if (unwanted.length === 0) return undefined;
  const cause = retire(store, unwanted);
  const ids = unwanted.map(({ id }) => id).join(" ");
  if (cause) {
    return `${ids} is retired, but its text is still in the store (${cause}). Mend that, and run: hardwon forget ${ids}`;
  }
  const retirements = retirementsOf(store);
  const withheld = unwanted.filter(({ id, lesson }) => lesson && retirements.get(id)?.isWithheld);
  const kept = new Set(
    withheld.length > 0 ? readJournal(store).filter(lessonOfEntry).map(({ id }) => id) : [],
  );
  const lost = withheld.map(({ id }) => id).filter((id) => !kept.has(id));
  return lost.length === 0 ? undefined : `${lost.join(" ")} was never committed, and the journal ` +
    "cannot be written, so its text is not kept. To have it again, give it to: hardwon add --restore";
}

/** Takes lessons out of use. One that the files lack reaches no file for this. */
export function forgetLessons(
  store: Store,
  wanted: Found[],
  reason?: string,
): { found: Found[]; leftover?: string; notes: WriteNotes } {
  return inOneChange(store, () => {
    const found = wanted.map((each) => lookUpAgain(store, each));
    return {
      found,
      leftover: retireLessons(
        store,
        found.map((each) => ({ ...each, reason: reason && redact(reason) })),
      ),
    };
  });
}

/** Says for each lesson whether it was out of use, or unshared. */
export function restoreLessons(
  store: Store,
  ids: string[],
): { restored: boolean[]; notes: WriteNotes } {
  return inOneChange(
    store,
    () => ({ restored: ids.map((id) => restore(store, id)) }),
  );
}
