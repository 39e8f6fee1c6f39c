/** An output's lines, without what terminals, task runners and loggers put around them. */

import { headAndTail, withoutEscapes } from "../support/text.ts";

export interface OutputLine {
  text: string;
  /** With its labels. */
  raw: string;
  /** Its number in the output. */
  at: number;
  indent: number;
  /** Its label said that it is an error. */
  isLabelledError: boolean;
}

const READ_CHARACTERS = 30_000;
const MAX_LINE_LENGTH = 1000;
const MAX_LABELS = 4;

/** Each row has a sample, which a test reads. */
export interface Form {
  form: RegExp;
  sample: string;
}

export function fitsAny(forms: Form[], text: string): boolean {
  return forms.some(({ form }) => form.test(text));
}

export const ERROR_LABELS: Form[] = [
  { form: /^\[(?:ERROR|FATAL|FAILED|error|emerg)\]:?(?: |$)/, sample: "[ERROR] text" },
  { form: /^npm (?:ERR!|error)(?: |$)/, sample: "npm error text" },
  { form: /^E(?: {2,}|$)/, sample: "E   text" },
];

export const LABELS: Form[] = [
  {
    form: /^\[?\d{4}[-/]\d\d[-/]\d\d[T ][\d:.,]+(?:Z| ?[+-]\d\d:?\d\d| UTC)?\]? /,
    sample: "2026-03-09T10:14:50Z text",
  },
  { form: /^#\d+ (?:\d+\.\d+ )?/, sample: "#8 0.412 text" },
  {
    form: /^\[(?!INFO|WARN|DEBUG|STARTED|COMPLETED|SKIPPED)[\w@:./ -]{1,40}\] /i,
    sample: "[lint:go] text",
  },
  {
    form: /^(?:@[\w./-]+[: ]|(?!\w*sh:)[a-z][\w/-]*:)[a-z][\w:-]*(?<!error|fatal|warning):(?: |$)/,
    sample: "@shop/web:build: text",
  },
  { form: /^[\w.-]+[-_]\d+ +\| /, sample: "api-1  | text" },
  { form: /^remote:(?: |$)/, sample: "remote: text" },
  { form: /^[│┃](?: |$)/, sample: "│ text" },
];

function toLine(whole: string, at: number): OutputLine {
  const raw = headAndTail(whole, MAX_LINE_LENGTH / 2).replace("\n", " ").trimEnd();
  let text = raw;
  let isLabelledError = false;
  for (let count = 0; count < MAX_LABELS; count++) {
    const bare = text.trimStart();
    const label = [...ERROR_LABELS, ...LABELS].find(({ form }) => form.test(bare));
    if (!label) break;
    isLabelledError ||= ERROR_LABELS.includes(label);
    text = bare.replace(label.form, "");
  }
  return {
    text: text.replace(/[━─]{3,}$/, "").trim(),
    raw,
    at,
    indent: text.search(/\S|$/),
    isLabelledError,
  };
}

export function outputLines(output: string): OutputLine[] {
  return withoutEscapes(headAndTail(output, READ_CHARACTERS)).split(/\r*\n|\r/).map(toLine);
}

const MAX_WRAPPED = 3;
const WRAPPED_FROM = 55;

/** A line's text, with the lines that its sentence was wrapped onto. */
export function sentenceAt(lines: OutputLine[], first: OutputLine): string {
  const rest = lines.slice(lines.indexOf(first) + 1);
  let text = first.text;
  let last = first;
  for (const line of rest.slice(0, MAX_WRAPPED)) {
    const isOpen = last.raw.length >= WRAPPED_FROM && /[\w,"')]$/.test(last.text);
    if (!isOpen || !/^[\w"'`]/.test(line.text) || line.indent < first.indent) break;
    text += ` ${line.text}`;
    last = line;
  }
  return text;
}
