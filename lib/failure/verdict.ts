/** What a runner says about a run as a whole. It is the evidence where the exit code is hidden. */

import type { OutputLine } from "./lines.ts";

const RED =
  /(?:^\W*|[,:|;] +|Found )[1-9]\d* (?:tests? )?(?:fail|errors?\b)|^(?:--- )?FAIL|\(fail\)|^✖ \d+ problems? \([1-9]/;
/** How a runner reports that the program which it ran has failed. */
const GAVE_UP =
  /^\S*make(?:\[\d+\])?: \*\*\* |^error: (?:script .* exited|could not compile)|^BUILD FAIL|ELIFECYCLE|^error Command failed|^Node\.js v\d|^exit status [1-9]|^Traceback \(most|^Failed to compile/;
const GREEN =
  /\b0 (?:fail|errors\b)|\b(?:\d+|all) (?:\w+ )?pass(?:ed|ing)?\b|^(?:ok\s|PASS\b|OK$)|\b(?:built|compiled) (?:in|successfully)|\bbuild succe/i;

export function verdictOf(lines: OutputLine[]): "red" | "green" | undefined {
  if (
    lines.some(({ text, raw }) =>
      RED.test(text) || GAVE_UP.test(text) || /^npm (?:error|ERR!) /.test(raw)
    )
  ) return "red";
  return lines.some(({ text }) => GREEN.test(text)) ? "green" : undefined;
}

const SOME_PASSED = /^\W*(?:Tests?:? +)?(?:\d+ \w+[, |]+)*[1-9]\d* pass/;
const OUTSIDE_TESTS = /between tests|failed to run|ERROR collecting|^FAIL\b/;
const HEADING_WITHIN = 12;

/** A test that passes may log errors. One among such tests is the cause only where the runner says so. */
export function mayBeLogged(lines: OutputLine[], at: number): boolean {
  return lines.slice(at).some(({ text }) => SOME_PASSED.test(text)) &&
    !lines.slice(Math.max(0, at - HEADING_WITHIN), at).some(({ text }) => OUTSIDE_TESTS.test(text));
}
