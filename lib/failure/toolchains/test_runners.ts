import { shorten } from "../../support/text.ts";
import type { Diagnostic } from "../generic.ts";
import type { Form, OutputLine } from "../lines.ts";

interface TestForm extends Form {
  /** The runner prints a test's message above the line that names it. */
  isAfterMessage?: boolean;
  /** The line is one of a closing summary, so what follows it is not about the test. */
  isSummary?: boolean;
}

/** The line that names a failed test, by runner. The first row that an output has is taken. */
export const FAILED_TESTS: TestForm[] = [
  { form: /^---- (\S+) stdout ----$/, sample: "---- name stdout ----" },
  { form: /^--- FAIL: (\S+)/, sample: "--- FAIL: name (0.03s)" },
  {
    form: /^_{2,} (?!ERROR collecting)(?:ERROR at \w+ of )?(.+?) _{2,}$/,
    sample: "____ name ____",
  },
  {
    form: /^(?:FAILED|ERROR) \S+?::(\S+)(?: - (.+))?/,
    sample: "FAILED tests/test_a.py::name - assert 3 == 4",
    isSummary: true,
  },
  { form: /^(?:FAIL|ERROR): (\w+) \([\w.]+\)/, sample: "FAIL: name (tests.Cart.name)" },
  {
    form: /^\(fail\) (.+?)(?: \[[\d.]+m?s\])?$/,
    sample: "(fail) name [0.29ms]",
    isAfterMessage: true,
  },
  {
    form: /^● (?!Test suite failed|Console|Validation|Deprecation|\S+\.service )(\S.*)/,
    sample: "● name",
  },
  { form: /^FAIL +(?:\S+ +)?\S+ > (.+)/, sample: "FAIL  src/a.test.ts > name" },
  { form: /^not ok \d+ (?:- )?(.+)/, sample: "not ok 3 - name" },
  { form: /^[✖✕×✘] +(?:\d+ )?(.+?) \(?[\d.]+ ?m?s\)?$/, sample: "✖ name (1.2ms)" },
  { form: /^Failed (\S+) \[[^\]]*s\]$/, sample: "Failed name [12 ms]" },
  {
    form: /^(\S+) +(?:-- )?Time elapsed.*<<< (?:FAILURE|ERROR)/,
    sample: "name -- Time elapsed: 0.01 s <<< FAILURE!",
  },
  {
    form: /^(?!> Task)(.+ > .+|.+(?= \.\.\.))(?: \.\.\.)? FAILED\b/,
    sample: "name ... FAILED (3ms)",
  },
  { form: /^([\w:]+#test_\w+)(?: \[.*\])?:$/, sample: "Cart#test_name [a.rb:5]:" },
];

/** Mocha, RSpec, Playwright, PHPUnit and ExUnit number their failures, as prose numbers its steps. */
const NUMBERED: TestForm = { form: /^1\) (?:\[\w+\] › )?(.+?)[ ─]*$/, sample: "1) name" };
const TOTAL =
  /^\d+ (?:failing|failed)|^\d+ (?:examples?|tests?), [1-9]\d* failures?|^FAILURES!|^Failures:$/;

const ASSERTION =
  /assert|\bexpect(?:ed|\()|\bwant(?:ed)?\b|\bgot\b|should|not equal|Error Trace|Failure\/Error/i;
const NEXT_PART = /^(?:FAIL\b|failures:|=== |\(pass\)|--- PASS)/;
/** Short enough to be quoted whole, so that the test's name is not what gives way. */
const NAMED_LENGTH = 160;
const MESSAGE_LINES = 40;

/** The first failed test. Its message is the cause, unless that is just a check that did not hold. */
export function readFailedTest(
  lines: OutputLine[],
  readMessage: (block: OutputLine[]) => Diagnostic | undefined,
): Diagnostic | undefined {
  const forms = lines.some(({ text }) => TOTAL.test(text))
    ? [...FAILED_TESTS, NUMBERED]
    : FAILED_TESTS;
  for (const { form, isAfterMessage, isSummary } of forms) {
    const named = lines.filter(({ text }) => form.test(text));
    // Some runners list the failed tests before they give the details under the same line.
    let line = named.findLast(({ text }) => text.startsWith("1) ") || text === named[0]?.text);
    // A test that has subtests fails through them.
    for (const next of named) {
      if (line && next.at === line.at + 1 && next.indent > line.indent) line = next;
    }
    if (!line) continue;
    const messageIn = (near: OutputLine[]): string | undefined => {
      const end = near.findIndex(({ text }) => form.test(text) || NEXT_PART.test(text));
      const message = readMessage(near.slice(0, end < 0 ? undefined : end));
      return message?.kind === "guess" ? undefined : message?.text;
    };
    const above = lines.slice(Math.max(0, line.at - MESSAGE_LINES), line.at).reverse();
    const below = lines.slice(line.at + 1, line.at + MESSAGE_LINES);
    const isVerboseGo = above.some(({ text }) => text.startsWith("=== RUN"));
    const [, test = "", inline] = form.exec(line.text) ?? [];
    const message = inline ?? (isAfterMessage || isSummary ? undefined : messageIn(below)) ??
      (isAfterMessage || isVerboseGo ? messageIn(above) : undefined);
    const found = { kind: "test", at: line.at, test } as const;
    if (!message) return { ...found, text: line.text };
    return ASSERTION.test(message)
      ? { ...found, text: shorten(`${test}: ${message}`, NAMED_LENGTH) }
      : { ...found, text: message, hasOwnCause: true };
  }
  return undefined;
}
