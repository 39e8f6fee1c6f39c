/** What `add` and `edit` share. */

import { isBeadId } from "../lib/lesson/bead_id.ts";
import { MAX_LESSON_BYTES } from "../lib/lesson/lesson.ts";
import { type Entry, unfilledIn } from "../lib/lesson/prefixes.ts";
import { Arguments, UsageError } from "./command.ts";

export const MAX_INPUT_BYTES = 1024 * 1024;

export function checkEntry(entry: Entry): void {
  if (Buffer.byteLength(entry.content) > MAX_LESSON_BYTES) {
    throw new Error("the lesson is past the limit of 16 KB. Shorten it, or split it into several.");
  }
  const unfilled = unfilledIn(entry);
  if (unfilled) throw new UsageError(`put what you learned in place of ${unfilled}.`);
}

export function givenBead(args: Arguments): string | undefined {
  const bead = args.text("bead");
  if (bead && !isBeadId(bead)) throw new UsageError(`--bead takes a bead's id, not "${bead}".`);
  return bead;
}
