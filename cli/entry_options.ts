/** What `add` and `edit` share. */

import { isBeadId } from "../lib/lesson/bead_id.ts";
import { MAX_LESSON_BYTES } from "../lib/lesson/lesson.ts";
import { type Entry, unfilledIn } from "../lib/lesson/prefixes.ts";
import { REDACTED } from "../lib/secrets/redact.ts";
import type { Outcome } from "../lib/store/add_lessons.ts";
import type { JsonObject } from "../lib/support/json.ts";
import { type Arguments, type Option, UsageError } from "./command.ts";
import { print } from "./terminal.ts";

export const MAX_INPUT_BYTES = 1024 * 1024;

export function checkEntry(entry: Entry): void {
  if (Buffer.byteLength(entry.content) > MAX_LESSON_BYTES) {
    throw new Error("the lesson is past the limit of 16 KB. Shorten it, or split it into several.");
  }
  const unfilled = unfilledIn(entry);
  if (unfilled) throw new UsageError(`put what you learned in place of ${unfilled}.`);
}

export function givenBead(args: Arguments<"bead">): string | undefined {
  const bead = args.text("bead");
  if (bead && !isBeadId(bead)) throw new UsageError(`--bead takes a bead's id, not "${bead}".`);
  return bead;
}

export const NO_REDACT: Option = { help: "It holds no secret: store and show it as it is" };

export function redactionFields(args: Arguments<"no-redact">): JsonObject {
  return args.has("no-redact") ? { redact: false } : {};
}

const AROUND_MARKER = /\S{0,40}(?: \S{1,30})? ?\[REDACTED\]\S{0,10}/g;

/** Tells the user that text was redacted, and how to keep it if it is no secret. */
export function reportRedaction({ id, draft }: Outcome): void {
  if (!draft.redacted) return;
  print(
    `A secret in it was replaced by ${REDACTED}:`,
    ...(draft.content.match(AROUND_MARKER) ?? []).slice(0, 10).map((place) => `  ${place.trim()}`),
    `If that is no secret, give the text again to: hardwon edit ${id} --no-redact`,
  );
}
