/**
 * Finds the cause in the output of any program. Most lines that complain only say that something
 * failed. The cause is the first error that says more, or else the nearest line that gives a reason.
 */

import { oneLine } from "../support/text.ts";
import { CONSEQUENCE, ERROR_CODE, MARKS, NOISE, OUTCOME, PLACE, REASON } from "./forms.ts";
import { fitsAny, type OutputLine, sentenceAt } from "./lines.ts";

export interface Diagnostic {
  text: string;
  /** A failed test, a finding about a place in the code, any other error, a look that found nothing, or just the likeliest line. */
  kind: "test" | "code" | "error" | "look" | "guess";
  /** Its line's number in the output. */
  at: number;
  /** The name of the test that failed. */
  test?: string;
  /** The test failed on an error, and not on one of its checks. */
  hasOwnCause?: boolean;
}

/** From the most telling to the least. */
type Rank = "error" | "reason" | "outcome" | "plain";

/** How far a reason may stand from the line that reports the failure, or from the next reason. */
const NEAR_OUTCOME = 12;
const NEAR_REASON = 3;

/** By Unix's convention a program opens its complaint with its name. */
const NAMED = /^[a-z./][\w./+-]*: [^\s"'{[]\S* \S/;
const FILLER =
  /\b(?:an?|the|in|at|on|of|with|for|there|was|were|found|following|occurred|encountered|fatal|uncaught|unhandled|thread|main|line|build|compil\w+|command|task|script|process|execution|run|test|\w*(?:error|exception)s?|fail\w*)\b/gi;

/** What a line says after its last mark, such as `error:`. */
function messageOf(text: string): string {
  return text.replace(PLACE, "").replace(/^.*(?:error|fatal|exception|panic)[^:]{0,12}:(?!:)/i, "");
}

/** It only announces an error, which the next line then gives. */
function isHeading({ text }: OutputLine): boolean {
  const words = messageOf(text).replace(/\S*[./]\S*\w\S*|\([^)]*\):$|\[[^\]]*\]/g, "").replace(
    FILLER,
    "",
  );
  return (words.match(/[\p{L}]{2,}/gu)?.length ?? 0) <= (text.endsWith(":") ? 1 : 0) &&
    !/["'`\d]/.test(messageOf(text).replace(/\[.*\]|\S+:\d+/, ""));
}

export function isNoise({ text }: OutputLine): boolean {
  return !/[\p{L}]{2}/u.test(text) || fitsAny(NOISE, text);
}

function isMarked(line: OutputLine): boolean {
  return line.isLabelledError || fitsAny(MARKS, line.text);
}

function rankOf(line: OutputLine): Rank {
  const clauses = messageOf(line.text).split(/: (?=\S)/);
  const givesReason = clauses.some((clause) =>
    (REASON.test(clause) || ERROR_CODE.test(clause)) && !CONSEQUENCE.test(clause)
  );
  const last = clauses.at(-1) ?? "";
  const isOutcome = CONSEQUENCE.test(line.text) || OUTCOME.test(last);
  if (isMarked(line)) {
    const saysMore = givesReason || PLACE.test(line.text) || !(isOutcome || isHeading(line));
    return saysMore ? "error" : "outcome";
  }
  if (givesReason) return NAMED.test(line.text) && line.indent === 0 ? "error" : "reason";
  return isOutcome || OUTCOME.test(line.text) ? "outcome" : "plain";
}

export function diagnosticAt(line: OutputLine, text = line.text): Diagnostic {
  const isAboutCode = PLACE.test(line.text) || /^\d+:\d+ /.test(line.text);
  return { text, at: line.at, kind: isAboutCode ? "code" : "error" };
}

/** A heading is read together with the sentence under it. */
function withDetail(lines: OutputLine[], line: OutputLine): Diagnostic | undefined {
  // javac names the symbol some lines below.
  const symbol = line.text.endsWith("cannot find symbol") &&
    lines.slice(lines.indexOf(line), lines.indexOf(line) + 5).find(({ text }) =>
      text.startsWith("symbol:")
    );
  if (symbol) return diagnosticAt(line, line.text + oneLine(symbol.text.replace("symbol", "")));
  const isOpen = isHeading(line) || (line.text.endsWith(":") && !REASON.test(line.text));
  if (!isMarked(line) || !isOpen || /fail\w*[.!]?$/i.test(line.text)) return undefined;
  const start = lines.indexOf(line) + 1;
  const detail = lines.slice(start, start + 6).find((next) => !isNoise(next));
  const isProse = detail &&
    (isHeading(line) || (detail.at === line.at + 1 && / \S+ /.test(detail.text)));
  // The line below `file:line` may be marked `error:` itself, and is then still the same error.
  const isNextError = isProse && isMarked(detail) &&
    (!PLACE.test(line.text) || PLACE.test(detail.text));
  if (!isProse || rankOf(detail) === "outcome" || isNextError) return undefined;
  return diagnosticAt(line, `${line.text.replace(/:?$/, ":")} ${sentenceAt(lines, detail)}`);
}

/** Of reasons that follow each other at the end, the first. Earlier ones are often mere progress. */
function firstOfLastRun(reasons: OutputLine[]): OutputLine | undefined {
  return reasons.findLast((line, at) => line.at - (reasons[at - 1]?.at ?? -Infinity) > NEAR_REASON);
}

/** The lines that may say what went wrong, the cause first. */
export function readGeneric(lines: OutputLine[]): Diagnostic[] {
  const telling = lines.filter((line) => !isNoise(line));
  const { error = [], reason = [], outcome = [], plain = [] } = Object.groupBy(telling, rankOf);
  const errors = telling.flatMap((line) =>
    withDetail(lines, line) ?? (error.includes(line) ? diagnosticAt(line) : [])
  );
  const reported = outcome.filter(isMarked);
  const distance = ({ at }: OutputLine): number =>
    Math.min(...reported.map((to) => Math.abs(to.at - at)));
  const isSpecific = (line: OutputLine): boolean =>
    !CONSEQUENCE.test(line.text) && !isHeading(line);
  // A program that says just one thing and fails has said why.
  const sole = telling.length === 1 ? telling.find(({ text }) => / \S+ /.test(text)) : undefined;
  const likeliest = firstOfLastRun(reason.filter((line) => distance(line) <= NEAR_OUTCOME)) ??
    reported.find(isSpecific) ?? firstOfLastRun(reason) ??
    outcome.find((line) => isSpecific(line) && /: |failed to/i.test(line.text)) ?? sole;
  const clear = [...errors, ...likeliest ? [diagnosticAt(likeliest)] : []];
  const guesses = clear.length > 0 ? [...reason, ...reported] : [
    plain.findLast(({ text }) => NAMED.test(text)),
    outcome.find(isSpecific),
    plain.at(-1),
    plain[0],
    outcome[0],
  ];
  return [
    ...clear,
    ...guesses.flatMap((line) => line ? { ...diagnosticAt(line), kind: "guess" as const } : []),
  ];
}

/** Whether the line calls itself an error, which is the only evidence where the exit code is hidden. */
export function declaresError(line: OutputLine): boolean {
  return isMarked(line) && !isNoise(line);
}
