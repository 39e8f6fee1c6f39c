/** A failure and a fix, as the history keeps them. */
import { suggestRule } from "../failure/fix/suggest.ts";
import type { Fix } from "../failure/fix/track.ts";
import { quotable, typedLine, withoutHome } from "../failure/quote.ts";
import type { Failure } from "../failure/read.ts";
import { plural, shorten } from "../support/text.ts";
import type { NewEvent } from "./events.ts";

const STEP_LENGTH = 80;

export function failedEntry(
  { signature, cause }: Failure,
  line: string,
  checkout: string,
): Omit<NewEvent<"failed">, "conversation" | "branch"> {
  return {
    kind: "failed",
    signature,
    error: quotable(cause.text, checkout),
    command: typedLine(line, checkout),
    isAsTyped: true,
    isGuess: cause.kind === "guess" || undefined,
  };
}

/** What was different when it passed, to follow the word "after". */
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

export function fixedEntry(fix: Fix, checkout: string): Omit<NewEvent<"fixed">, "conversation"> {
  const { signature, line, passingLine, followed, leftOut } = fix;
  return {
    kind: "fixed",
    signature,
    failed: line,
    steps: [...leftOut > 0 ? [`(${plural(leftOut, "earlier step")})`] : [], ...followed],
    command: passingLine,
    isAsTyped: true,
    change: withoutHome(describeChange(fix), checkout),
    rule: suggestRule(fix),
  };
}
