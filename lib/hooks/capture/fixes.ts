/** Whether a command that passed has fixed an earlier failure, and whether that is worth a lesson. */

import { fingerprint } from "../../support/fingerprint.ts";
import { isPlumbing } from "../../support/hidden_failure.ts";
import { type SimpleCommand, simpleCommands } from "../../support/shell.ts";
import { overlap } from "../../support/text.ts";

/** A failure that has not been fixed yet. It is kept for the next few commands. */
export interface OpenFailure {
  /** Fingerprints of the whole command, of each of its words, and of where it went first. */
  command: string;
  words: string[];
  folder: string;
  error: string;
  /** The error's line, safe to quote. */
  line: string;
  /** A failed test, or a finding about the code. */
  isAboutCode: boolean;
  isRepeat: boolean;
  failures: number;
  commandsSince: number;
  isEditedSince: boolean;
  /** Another program has run since, which may have set something up. */
  isPreparedSince: boolean;
  /** The line is known to be an error, and not just the last that was printed. */
  isClear: boolean;
}

export type Attempt = Pick<OpenFailure, "command" | "words" | "folder">;

/** A command that shares this much of a failed one's words is another try at it. */
const REWORDED_SHARE = 0.3;
/** After this many other commands, only the same command counts. After the second number, none. */
const REWORDED_WITHIN = 5;
export const SAME_WITHIN = 40;
const FAILURES_OF_ONE_COMMAND = 2;

function wordsOf({ wrappers, words, env }: SimpleCommand): string[] {
  return [...Object.keys(env), ...[...wrappers, ...words].map(({ written = "" }) => written)];
}

export function attemptOf(line: string): Attempt {
  const whole = line.slice(0, 10_000).trim();
  const working = simpleCommands(whole)?.filter((command) => !isPlumbing(command)) ?? [];
  return {
    command: fingerprint(whole.replace(/\s+/g, " ")),
    words: [...new Set(working.flatMap(wordsOf).map(fingerprint))],
    folder: fingerprint(working.at(-1)?.moves.join() ?? ""),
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
  if (!failure.isClear) return undefined;
  if (failure.isRepeat) return "This fixes an error that an earlier session had too.";
  const keepsAllWords = failure.words.every((word) => attempt.words.includes(word));
  // A narrower run of the tests can pass without fixing anything.
  if (failure.isAboutCode && (failure.isEditedSince || !keepsAllWords)) return undefined;
  if (sharedWords(failure, attempt) < 1 || failure.folder !== attempt.folder) {
    return "This command passes where another form of it failed.";
  }
  const isSetUp = failure.isPreparedSince && !failure.isEditedSince && !failure.isAboutCode;
  return isSetUp ? "This command passes now that others have run." : undefined;
}
