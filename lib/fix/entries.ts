/** A failure and a fix, as the history keeps them. */
import { quotable, withoutHome } from "../failure/quote.ts";
import type { Failure } from "../failure/read.ts";
import type { Happened } from "../history/entries.ts";
import { oneLine, shellWord, shorten } from "../support/text.ts";
import { type Attempt, toAttempt } from "./attempt.ts";
import { suggestRule } from "./suggest.ts";
import type { Fix } from "./track.ts";

const STEP_LENGTH = 80;

export function failedEntry(
  { signature, cause, commands }: Failure,
  checkout: string,
): Omit<Happened<"failed">, "conversation" | "branch"> {
  return {
    kind: "failed",
    signature,
    error: quotable(cause.text, checkout),
    command: withoutHome(
      commands.slice(-2).map((command) => toAttempt(command, checkout).text).join(" && "),
      checkout,
    ),
    isGuess: cause.kind === "guess" || undefined,
  };
}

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

export function fixedEntry(fix: Fix, checkout: string): Omit<Happened<"fixed">, "conversation"> {
  const { signature, failed, passed, changes, between, wasEdited } = fix;
  const typed = ({ text, folder }: Attempt): string => {
    const hasMoved = changes.includes("folder") && folder !== checkout;
    return withoutHome(hasMoved ? `cd ${shellWord(oneLine(folder))} && ${text}` : text, checkout);
  };
  return {
    kind: "fixed",
    signature,
    failed: typed(failed),
    command: typed(passed),
    change: withoutHome(describeChange(fix), checkout),
    isTelling: changes.length > 0 || (between.length > 0 && !wasEdited) || undefined,
    rule: suggestRule(fix),
  };
}
