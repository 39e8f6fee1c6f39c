import type { Fix } from "../fix/track.ts";
import { shorten } from "../support/text.ts";

const STEP_LENGTH = 60;

/** What made the difference, to follow the word "after". */
export function describeChange({ changes, between, wasEdited, count }: Fix): string {
  if (changes.length > 0) return `a change of ${changes.join(" and ")}`;
  if (wasEdited) return "an edit";
  const steps = between.map((step) => `\`${shorten(step, STEP_LENGTH)}\``).join(", ");
  return steps
    ? `a step in between (${steps})`
    : count > 1
    ? `failing ${count} times`
    : "another try";
}
