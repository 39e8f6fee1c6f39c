/** Follows failures through the steps of one context, until the same intent passes. */

import { readCommands } from "../../command/read.ts";
import type { Diagnostic } from "../generic.ts";
import { quotable, typedLine } from "../quote.ts";
import type { Failure } from "../read.ts";
import type { ShellRun } from "../run.ts";
import {
  type Attempt,
  changesBetween,
  type Difference,
  hasSameIntent,
  toAttempt,
} from "./attempt.ts";

export type Step =
  | { kind: "command"; run: ShellRun; failures: Failure[]; cwd: string }
  | { kind: "edit" };

export interface OpenFailure {
  signature: string;
  /** Its cause, safe to quote. */
  error: string;
  kind: Diagnostic["kind"];
  /** The commands that may have failed, and have not passed since. */
  suspects: Attempt[];
  /** The other commands of its line, which are no news when they run again. */
  companions: string[];
  /** How often it has come. */
  count: number;
  commandsSince: number;
  wasEdited: boolean;
  /** The last commands that have passed since, and may have set something up. */
  between: string[];
  /** The line that failed, as it was typed. */
  line: string;
  /** The last lines and edits that followed it, and how many came before those. */
  followed: string[];
  leftOut: number;
}

export interface Fix extends OpenFailure {
  failed: Attempt;
  passed: Attempt;
  changes: Difference[];
  passingLine: string;
}

const MAX_OPEN = 12;
const MAX_SUSPECTS = 6;
const MAX_BETWEEN = 3;
const MAX_FOLLOWED = 6;
const AN_EDIT = "(an edit)";
/** After this many other commands only the very same command counts, and after the second number none. */
const CHANGED_WITHIN = 10;
const SAME_WITHIN = 40;

const SWAPS_CODE = /\bgit (?:stash|checkout|restore|switch|reset)\b/;

export function isAboutCode({ kind }: Pick<OpenFailure, "kind">): boolean {
  return kind === "test" || kind === "code";
}

function afterFailure(
  open: OpenFailure[],
  failure: Failure,
  line: Attempt[],
  { cwd, run }: { cwd: string; run: ShellRun },
  checkout: string,
): OpenFailure[] {
  const { signature, cause, commands } = failure;
  const suspects = commands.slice(-MAX_SUSPECTS).map((command) => toAttempt(command, cwd));
  const isRetry = (earlier: OpenFailure): boolean =>
    earlier.suspects.some(({ text }) => suspects.some((suspect) => suspect.text === text));
  // The end of a long output may show only that the same command failed again.
  if (
    cause.kind === "guess" && open.some((earlier) => earlier.kind !== "guess" && isRetry(earlier))
  ) return open;
  const earlier = open.find((other) => other.signature === signature);
  const latest: OpenFailure = {
    signature,
    error: quotable(cause.text, checkout),
    kind: cause.kind,
    suspects,
    companions: line.slice(0, MAX_SUSPECTS).map(({ text }) => text),
    count: (earlier?.count ?? 0) + 1,
    commandsSince: 0,
    wasEdited: false,
    between: [],
    line: typedLine(run.typed ?? run.command, checkout),
    followed: [],
    leftOut: 0,
  };
  return [latest, ...open.filter((other) => other !== earlier)].slice(0, MAX_OPEN);
}

/** The failure as it stands after these commands passed, and its fix if it is over. */
function afterPass(failure: OpenFailure, line: Attempt[]): OpenFailure | Omit<Fix, "passingLine"> {
  const about = { error: failure.error, isAboutCode: isAboutCode(failure) };
  const retries = failure.suspects.flatMap((failed) => {
    const tries = line.filter((later) => hasSameIntent(failed, later, about))
      .map((passed) => ({ failed, passed, changes: changesBetween(failed, passed) }));
    return tries.findLast(({ changes }) =>
      changes.length === 0 || failure.commandsSince < CHANGED_WITHIN
    ) ?? [];
  });
  // Whoever runs just the end of a chain again has seen its start pass. With checks, that is less sure.
  const reachesEnd = !about.isAboutCode && retries.at(-1)?.failed === failure.suspects.at(-1);
  const suspects = failure.suspects.filter((suspect) =>
    !reachesEnd && !retries.some(({ failed }) => failed === suspect)
  );
  const retry = suspects.length > 0
    ? undefined
    : retries.find(({ changes }) => changes.length > 0) ?? retries.at(-1);
  const steps = line.slice(0, retry && line.indexOf(retry.passed)).filter((step) =>
    !step.onlyReads && !failure.companions.includes(step.text) &&
    !retries.some(({ passed }) => passed === step)
  );
  const between = [...new Set([...failure.between, ...steps.map(({ text }) => text)])].slice(
    -MAX_BETWEEN,
  );
  const wasEdited = failure.wasEdited ||
    (about.isAboutCode && steps.some(({ text }) => SWAPS_CODE.test(text)));
  const commandsSince = failure.commandsSince + 1;
  return { ...failure, ...retry, suspects, between, wasEdited, commandsSince };
}

/** A failure that an earlier release left open has no such list. */
function withStep(
  { followed = [], leftOut = 0, ...failure }: OpenFailure,
  step: string,
): OpenFailure {
  const all = followed.at(-1) === step ? followed : [...followed, step];
  return {
    ...failure,
    followed: all.slice(-MAX_FOLLOWED),
    leftOut: leftOut + Math.max(0, all.length - MAX_FOLLOWED),
  };
}

export function advance(
  open: OpenFailure[],
  step: Step,
  checkout: string,
): { open: OpenFailure[]; fixes: Fix[] } {
  if (step.kind === "edit") {
    return {
      open: open.map((each) => ({ ...withStep(each, AN_EDIT), wasEdited: true })),
      fixes: [],
    };
  }
  const { run, failures, cwd } = step;
  if (run.outcome === "unknown" || open.length + failures.length === 0) return { open, fixes: [] };
  const line = (readCommands(run.command) ?? []).filter(({ isFedByPipe }) => !isFedByPipe)
    .slice(-2 * MAX_SUSPECTS).map((command) => toAttempt(command, cwd));
  const typed = typedLine(run.typed ?? run.command, checkout);
  const goOn = (failure: OpenFailure): OpenFailure =>
    line.every(({ onlyReads }) => onlyReads) ? failure : withStep(failure, typed);
  if (failures.length > 0) {
    const all = failures.reduceRight(
      (rest, failure) => afterFailure(rest, failure, line, step, checkout),
      open.map(goOn),
    );
    return { open: all, fixes: [] };
  }
  const all = open.map((failure) => afterPass(failure, line));
  return {
    open: all.filter(({ suspects, commandsSince }) =>
      suspects.length > 0 && commandsSince < SAME_WITHIN
    ).map(goOn),
    // The earliest first, since later failures are often just poor tries at fixing it.
    fixes: all.filter((each) => "passed" in each).map((fix) => ({ ...fix, passingLine: typed }))
      .reverse(),
  };
}
