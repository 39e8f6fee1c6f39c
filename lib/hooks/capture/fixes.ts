/** Whether a command that passed has fixed an earlier failure, and whether that is worth a lesson. */

import { fingerprint } from "../../support/fingerprint.ts";
import { workingCommands } from "../../support/hidden_failure.ts";
import { overlap } from "../../support/text.ts";

/** A failure that has not been fixed yet. It is kept for the next few commands. */
export interface OpenFailure {
  /** Fingerprints of the whole command, and of each of its words. */
  command: string;
  words: string[];
  error: string;
  /** The error's line, safe to quote. */
  line: string;
  /** A failed test, or a finding about the code. */
  isAboutCode: boolean;
  isRepeat: boolean;
  failures: number;
  commandsSince: number;
  isEditedSince: boolean;
}

export type Attempt = Pick<OpenFailure, "command" | "words">;

/** A command that shares this much of a failed one's words is another try at it. */
const REWORDED_SHARE = 0.3;
/** After this many other commands, only the same command counts. After the second number, none. */
const REWORDED_WITHIN = 5;
export const SAME_WITHIN = 40;
const FAILURES_OF_ONE_COMMAND = 2;

export function attemptOf(line: string): Attempt {
  const whole = line.slice(0, 10_000).trim();
  const working = workingCommands(whole).flatMap((
    { wrappers, words, env },
  ) => [...Object.keys(env), ...[...wrappers, ...words].map(({ written = "" }) => written)]);
  return {
    command: fingerprint(whole.replace(/\s+/g, " ")),
    words: [...new Set(working.map(fingerprint))],
  };
}

function sharedWords(failure: Attempt, attempt: Attempt): number {
  return overlap(new Set(failure.words), new Set(attempt.words));
}

export function isFixedBy(failure: OpenFailure, attempt: Attempt): boolean {
  const shared = sharedWords(failure, attempt);
  return failure.command === attempt.command || shared === 1 ||
    (shared >= REWORDED_SHARE && failure.commandsSince < REWORDED_WITHIN);
}

/** Why the fix is worth asking about. Undefined for everyday work, such as a red test and its edit. */
export function reasonToAsk(failure: OpenFailure, attempt: Attempt): string | undefined {
  if (failure.command === attempt.command && failure.failures >= FAILURES_OF_ONE_COMMAND) {
    return `This command passes after failing ${failure.failures} times.`;
  }
  if (failure.isRepeat) return "This fixes an error that an earlier session had too.";
  const isReworded = failure.command !== attempt.command && sharedWords(failure, attempt) < 1;
  const isEverydayFix = failure.isAboutCode &&
    (failure.isEditedSince || !failure.words.every((word) => attempt.words.includes(word)));
  return isReworded && !isEverydayFix
    ? "This command passes where another form of it failed."
    : undefined;
}
