/** The lines in which a command's output says what went wrong. */

import { stripVTControlCharacters } from "node:util";
import { ends } from "./text.ts";

export interface Complaint {
  line: string;
  /** A program's own error, a finding about the code, a failed test or check, a line that may be an error, or any line. */
  kind: "error" | "finding" | "test" | "assertion" | "hint" | "guess";
}

const KINDS: [Complaint["kind"], RegExp][] = [
  [
    "test",
    /^(?:--- FAIL:|\(fail\)|FAIL(?:ED)? +\S|not ok \d|[●✗✕] |\d+\) \[)/,
  ],
  [
    "assertion",
    /^(?:E +|error: |Error: +)?(?:Assertion\w*|assert |expect\(|Expected |Should |Not equal)/,
  ],
  ["finding", /^\S+\.\w+(?::\d+:\d+|\(\d+,\d+\)):? (?!warning|note)|^\d+:\d+ +error |^× /],
  ["error", /^(?:\S+ ){0,2}?(?:error|fatal|panic)(?:\[\w+\]| \w+\d)?:|^npm (?:ERR!|error) /i],
  [
    "error",
    /^(?:E +|Uncaught )?[\w.]*(?:Error|Exception)(?: \[\w+\])?: |^\W*ERR(?:OR)?(?:_\w+|\b)|^\[FAILED\]|^CONFLICT |^! \[(?:remote )?rejected|^\S+ ERROR |^unknown (?:flag|option|command)|^thread .* panicked/,
  ],
  [
    "error",
    /: (?:command not found|not found|no such file or directory|permission denied|no matches found|illegal option|invalid option|unrecognized|connection refused)|^Segmentation fault|\bE(?:ACCES|ADDRINUSE|CONN[A-Z]+)\b/i,
  ],
  [
    "hint",
    /\b(?:errors?|fail(?:ed|ure|s)?|cannot|can't|could not|couldn't|unable|not (?:found|a|set|allowed|configured)|invalid|unknown|denied|refused|rejected|missing|ignored|timed out|must|already|exceeded|no such)\b/i,
  ],
  ["hint", /\bE[A-Z]{5,}\b/],
];

/** What a task runner or a logger puts before each line. */
const LINE_LABEL = /^(?:\[(?!FAILED|ERROR)[^\]]{1,40}\] |[@\w/-]+:[\w:-]+: (?=.))+/;
const SOURCE_OR_TRACE =
  /^(?:>? *\d+ *[|│]|at |File "|[$>+#|│^]|\/\/|[\w.]+\(.*[{;,)]$|(?:if|return|throw|const|raise)\b)/;
const GOOD_NEWS =
  /^(?:✓|✔|ok\s|PASS|--- PASS|=== |\(pass\)|warn(?:ing)?\b|npm warn|hint:)|\b(?:INFO|DEBUG|WARN)\b/i;
const SUMMARY =
  /^Exit code \d+$|^\W*(?:Found )?\d+ (?:errors?|fail|problems?|issues?|tests? failed)|exit(?:ed)? (?:with )?(?:code|status)|exited \(\d|ELIFECYCLE|(?:task|script|run|command) failed|^FAIL(?:\t|$)|^(?:Tests?|Test \w+|Failed):? +\d|\*\*\* \[|too many errors|(?:errors|warnings) were emitted|complete log of this run|between tests/i;

const READ_CHARACTERS = 30_000;
const MAX_LINE_LENGTH = 400;

function tellingLines(output: string): string[] {
  const lines = stripVTControlCharacters(ends(output, READ_CHARACTERS)).split(/[\r\n]+/)
    .map((line) => line.slice(0, MAX_LINE_LENGTH).trim().replace(LINE_LABEL, "").trim());
  return [...new Set(lines)].filter((line) =>
    line !== "" && !SOURCE_OR_TRACE.test(line) && !GOOD_NEWS.test(line) && !SUMMARY.test(line)
  );
}

const ORDER: Complaint["kind"][] = ["error", "finding", "test", "assertion", "hint"];

/** The most telling first. Where no line complains in a known way, the first and the last stand in. */
export function complaintsIn(output: string): Complaint[] {
  const lines = tellingLines(output);
  const found = lines.flatMap((line) => {
    const kind = KINDS.find(([, form]) => form.test(line))?.[0];
    return kind ? [{ line, kind }] : [];
  });
  if (found.length > 0) return found.sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
  return [...new Set([...lines.slice(0, 1), ...lines.slice(-1)])].map((line) => ({
    line,
    kind: "guess",
  }));
}

const PATH =
  /(?<![^\s'"`(=:])(?:[~.]{0,2}\/[^\s'"`:)]+|[\w@.-]+(?:\/[\w@.*[\]-]+){2,}|[\w./-]+\.\w{1,4}(?=:\d|\(\d)|[\w.-]+\/[\w.-]+\.\w{1,4}\b)/g;
const PLACE_OR_TIME =
  /:\d+(?::\d+)?\b|\(\d+,\d+\)|\b\d+(?:\.\d+)? ?m?s\b|\b(?=[a-f]*\d)[\da-f]{7,}\b/g;

/** A text without what differs from one occurrence of an error to the next. */
export function withoutParticulars(text: string): string {
  return text.replace(PATH, " ").replace(PLACE_OR_TIME, " ");
}

export function isAboutCode({ kind }: Complaint): boolean {
  return kind === "finding" || kind === "test" || kind === "assertion";
}
