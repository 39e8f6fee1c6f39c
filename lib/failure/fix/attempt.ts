/** A command as it is kept until it passes, and what tells two tries at one thing apart. */

import { basename } from "node:path";
import { programRow } from "../../command/call.ts";
import { FAMILIES } from "../../command/programs.ts";
import { type Invocation, onlyReads } from "../../command/read.ts";
import { type ShellWord, textsOf } from "../../command/word.ts";
import { redact } from "../../secrets/redact.ts";
import { fingerprint } from "../../support/fingerprint.ts";
import { resolve } from "../../support/paths.ts";
import { excerpt, overlap, shellWord } from "../../support/text.ts";

/** Redacted, and plain data, so that it can wait in a file. */
export interface Attempt {
  /** One shell line, with long words cut. */
  text: string;
  program: string;
  /** The program as it was typed. */
  path: string;
  subcommands: string[];
  operands: string[];
  flags: string[];
  runners: string[];
  /** A fingerprint of the variables that were set for it. */
  environment: string;
  folder: string;
  /** How many of its words the shell would expand. */
  expansions: number;
  onlyReads: boolean;
}

export type Difference = "runner" | "program" | "flags" | "arguments" | "environment" | "folder";

/** A message differs each time, and fixes nothing. */
const PROSE_FLAGS = ["--message", "--body", "--title"];
const MAX_WORDS = 24;
const WORD_LENGTH = 80;
const TEXT_LENGTH = 160;

function kept({ written }: Pick<ShellWord, "written">): string {
  return excerpt(redact(written.slice(0, 10 * WORD_LENGTH)), WORD_LENGTH);
}

function typed(word: ShellWord): string {
  return excerpt(word.typed ?? shellWord(word.written), 10 * WORD_LENGTH);
}

export function toAttempt(invocation: Invocation, cwd: string): Attempt {
  const { program, subcommands, words, flags, operands, runners, env, moves } = invocation;
  const all = [...runners.flatMap((runner) => runner.words), ...words].slice(0, MAX_WORDS);
  const settings = Object.entries(env).map(([name, value]) => `${name}=${typed(value)}`);
  const prose = flags.filter(({ name }) => PROSE_FLAGS.includes(name)).map(({ value }) => value);
  const shown = all.map((word) => prose.includes(word) ? "'…'" : typed(word));
  const text = excerpt(redact([...settings, ...shown].join(" ")), TEXT_LENGTH);
  // A word that only the whole line shows to be a secret is not kept by itself either.
  const isSafe = (word: string): boolean => !text.includes("[REDACTED]") || text.includes(word);
  // After a flag of one letter, a path is more often an operand.
  const mayBeValue = new Set(
    flags.filter(({ name, next }) => name.length > 2 || !/[./]/.test(next?.written ?? "")).map((
      { next },
    ) => next),
  );
  const flagTexts = flags.slice(0, MAX_WORDS).map(({ name, value, next }) => {
    const given = value ?? (next && mayBeValue.has(next) ? next : undefined);
    if (!given || PROSE_FLAGS.includes(name)) return name;
    const isPlain = !/\s/.test(given.written) && isSafe(kept(given));
    return `${name} ${isPlain ? kept(given) : `#${fingerprint(given.written).slice(0, 4)}`}`;
  });
  // An agent may report its folder as it is after the line's own `cd`.
  const hasMoved = moves.length > 0 && cwd.endsWith(resolve("/", ...moves));
  return {
    text,
    program,
    path: kept(words[0] ?? { written: "" }),
    subcommands,
    operands: operands.filter((word) => !mayBeValue.has(word)).slice(0, MAX_WORDS).map(kept).filter(
      isSafe,
    ),
    flags: flagTexts.sort(),
    runners: runners.map(({ name, words }) =>
      name.replace(/^\S+/, () => basename(words[0]?.written ?? ""))
    ).filter((name) => !/^(?:g?timeout|time|env)$/.test(name)),
    environment: fingerprint(
      [...settings, ...textsOf(all).filter((word) => /^[A-Z_]+=/.test(word))].join(),
    ),
    folder: hasMoved ? cwd : resolve(cwd, ...moves),
    expansions: all.filter(({ value }) => value === undefined).length,
    onlyReads: onlyReads(invocation),
  };
}

/** What a package manager is told to do, in whichever's words. */
function verbOf({ subcommands }: Attempt): string {
  return (subcommands.at(-1) ?? "").replace(/^(?:add|ci|sync)$/, "install");
}

const REQUIREMENT = /\b[A-Z]+_[A-Z_]+\b|ECONNREFUSED|connection refused/;

function isSameAction(failed: Attempt, later: Attempt, error: string): boolean {
  const areRelated = FAMILIES.some((names) =>
    names.includes(failed.program) && names.includes(later.program)
  );
  // Where something was lacking, a script such as `test:env` may be `test` with that at hand.
  const isVariant = REQUIREMENT.test(error) && verbOf(later).startsWith(`${verbOf(failed)}:`);
  if (areRelated) {
    if (isVariant) return true;
    return verbOf(failed) === verbOf(later) ||
      failed.subcommands.join() === later.subcommands.join();
  }
  if (failed.program === later.program) {
    return failed.subcommands.join() === later.subcommands.join();
  }
  const wordsOf = (attempt: Attempt): string =>
    [...attempt.subcommands, ...attempt.operands].join();
  const isMissing = /not found|not recognized/.test(error) && error.includes(failed.program);
  return isMissing && wordsOf(failed) === wordsOf(later) && wordsOf(failed) !== "";
}

const FILTER = /^(?:-k|-t|-g|-run|--grep|--filter|--test-name-pattern|--testNamePattern)\b/;
const CHECK = /test|spec|jest|lint|check/;

/** Whether `later` is another try at what `failed` was to do. */
export function hasSameIntent(
  failed: Attempt,
  next: Attempt,
  { error, isAboutCode }: { error: string; isAboutCode: boolean },
): boolean {
  if (!isSameAction(failed, next, error)) return false;
  // What was taken for the value of a flag may have been an operand all along.
  const wasValue = (word: string): boolean =>
    !failed.operands.includes(word) && failed.flags.some((flag) => flag.endsWith(` ${word}`));
  const later = { ...next, operands: next.operands.filter((word) => !wasValue(word)) };
  const names = ({ operands }: Attempt): Set<string> =>
    new Set(
      operands.filter((word) => !word.includes("=")).map((word) =>
        basename(word.replace(/\/?\.\.\.$/, "")) || "."
      ),
    );
  const [before, after] = [names(failed), names(later)];
  const [added, dropped] = [after.difference(before), before.difference(after)];
  // Without a table, a plain word may be a subcommand or a task: `make clean` is not `make`.
  const isTask = (word: string): boolean =>
    /^[a-z][\w:-]*$/i.test(word) && !programRow(failed.program).subcommands;
  const tasksOf = ({ operands }: Attempt): string => operands.slice(0, 2).filter(isTask).join();
  if (
    tasksOf(failed) !== tasksOf(later) && !failed.onlyReads &&
    !added.isSubsetOf(new Set(error.split(/\W+/)))
  ) {
    return false;
  }
  // A narrower run of a check can pass without fixing anything.
  if (isAboutCode || CHECK.test(`${failed.program} ${failed.subcommands} ${tasksOf(failed)}`)) {
    const isFiltered = later.flags.some((flag) =>
      FILTER.test(flag) && !failed.flags.includes(flag)
    );
    return !isFiltered && [...added].every((name) => name === ".");
  }
  const partsOf = ({ operands }: Attempt): Set<string> => new Set(operands.join("/").split(/\W+/));
  return added.size === 0 || dropped.size === 0 || overlap(partsOf(failed), partsOf(later)) > 0.5;
}

export function changesBetween(failed: Attempt, passed: Attempt): Difference[] {
  const differs = (part: keyof Attempt): boolean => String(failed[part]) !== String(passed[part]);
  const changes: Record<Difference, boolean> = {
    runner: differs("runners"),
    program: differs("path") || differs("subcommands"),
    flags: differs("flags"),
    arguments: differs("operands") || differs("expansions"),
    environment: differs("environment"),
    folder: differs("folder"),
  };
  return (Object.keys(changes) as Difference[]).filter((change) => changes[change]);
}
