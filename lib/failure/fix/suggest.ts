/** The rule that would have stopped a failure, where its fix only changed the command. */

import { matchesAny } from "../../command/pattern.ts";
import { readCommands } from "../../command/read.ts";
import type { Attempt } from "./attempt.ts";
import { type Fix, isAboutCode } from "./track.ts";

export interface Suggestion {
  pattern: string;
  unless?: string;
}

/** A program does not have a flag or a value, and not just needs more with it. */
const REFUSAL =
  /unknown|unrecogni|unexpected|invalid|illegal|no such|bad |not (?:defined|supported|recogni|a valid|allowed)|unsupported|deprecated|removed/i;

/** From the most general to the most particular. None has an operand, so each holds for other files too. */
function candidates({ failed, passed, error, changes }: Fix): Suggestion[] {
  const action = [
    failed.path.replace(/.*\//, ""),
    ...failed.subcommands.filter((name) => !failed.path.includes(name)),
  ].join(" ");
  const lostRunner = failed.runners.find((name) => !passed.runners.includes(name));
  const newRunner = passed.runners.find((name) => !failed.runners.includes(name));
  const lostFlags = failed.flags.filter((flag) => !passed.flags.includes(flag));
  const isBlamed = (flag: string): boolean =>
    error.split(/[^\w-]+/).some((word) =>
      word !== "" &&
      flag.split(/[ ,]/).some((part) => part.replace(/^-+/, "") === word.replace(/^-+/, ""))
    );
  const isOnlyDropped = String(changes) === "flags" && lostFlags.length === 1 &&
    passed.flags.length === failed.flags.length - 1;
  const isMissing = (runner: string): boolean => /not found/.test(error) && error.includes(runner);
  const withFlag = (flag: string): Suggestion[] =>
    [flag.split(" ")[0], flag].map((words) => ({ pattern: `${action} ${words}` }));
  return [
    ...REFUSAL.test(error) ? lostFlags.filter(isBlamed).flatMap(withFlag) : [],
    ...lostRunner
      ? [{ pattern: isMissing(lostRunner) ? lostRunner : `${lostRunner} ${failed.program}` }]
      : [],
    ...failed.path !== passed.path
      ? [{ pattern: action }, { pattern: action.split(" ")[0] ?? "" }]
      : [],
    ...newRunner ? [{ pattern: action, unless: newRunner }] : [],
    ...isOnlyDropped ? lostFlags.flatMap(withFlag) : [],
  ];
}

function stops({ pattern, unless }: Suggestion, { text }: Attempt): boolean {
  return matchesAny(readCommands(text) ?? [], pattern, unless ? [unless] : []);
}

export function suggestRule(fix: Fix): Suggestion | undefined {
  const isCommandAlone = !fix.wasEdited && fix.between.length === 0 &&
    !fix.changes.includes("folder");
  if (!isCommandAlone || isAboutCode(fix)) return undefined;
  return candidates(fix).find((rule) =>
    /^[\w@%+=:,./ -]+$/.test(rule.pattern) && stops(rule, fix.failed) && !stops(rule, fix.passed)
  );
}
