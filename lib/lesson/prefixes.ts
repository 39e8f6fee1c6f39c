import { withoutEscapes } from "../support/text.ts";

/** The six prefixes that an agent is asked to use, with what each is for. */
export const PREFIX_MEANINGS = {
  LEARNED: "something that was not obvious",
  DECISION: "a choice, and its reason",
  FACT: "a constraint or detail to remember",
  PATTERN: "a convention worth following",
  INVESTIGATION: "a root cause, or how something works",
  DEVIATION: "a departure from the plan",
};

/** Lavra's type for a check that must not be skipped. */
export const MUST_CHECK = "must-check";

/** Says that there was nothing to learn. It satisfies the subagent gate and is not stored. */
export const SKIP = "skip";

export const LESSON_TYPES = [...Object.keys(PREFIX_MEANINGS), MUST_CHECK]
  .map((prefix) => prefix.toLowerCase());

export interface Entry {
  type: string;
  content: string;
}

const NAMES = [...LESSON_TYPES, SKIP].join("|").toUpperCase();
/** `FACT:`, `**FACT:**`, `FACT (why):` or `[FACT]`. */
const PREFIX = String
  .raw`(?:\*\*)?(?:(${NAMES})( ?\([^()\n]{1,60}\))?(?:\*\*)?[:：]|\[(${NAMES})\](?!\():?)(?:\*\*(?=\s|$))?`;
const MARKER = String.raw`^\s*(?:(?:[-*+>]|#{1,6}|\d+[.)]) +)*`;
const OPENS_TEXT = new RegExp(MARKER + PREFIX, "i");
const OPENS_LINE = new RegExp(MARKER + PREFIX);
/** After a word, a prefix is part of the sentence: "no new FACT: entries were needed". */
const AFTER_PUNCTUATION = new RegExp(
  String.raw`(?<=[.!?,;:)\]|–—-] +|[。！？，：—]|^[^\p{L}\p{N}\x60"']+)${PREFIX}`,
  "u",
);
const FINISHED_SENTENCES = /^[^]*(?:[.!?](?=\s|$)|[。！？])\s*/;

/** The entry that a line starts, as far as that line has it. */
function entryAt(match: RegExpExecArray, line: string): Entry {
  const [prefix, name, qualifier = "", bracketed] = match;
  const content = qualifier + line.slice(match.index + prefix.length);
  return { type: (name ?? bracketed ?? "").toLowerCase(), content };
}

/** The prefixed entries, and the text before the first of them. */
function split(text: string): { leadIn: string; entries: Entry[] } {
  const entries: Entry[] = [];
  let leadIn = "";
  let inCodeFence = false;
  for (
    const [number, line] of withoutEscapes(text).trimStart().split(/\r\n?|\n/).entries()
  ) {
    const current = entries.at(-1);
    const match = inCodeFence ? null : (number === 0 ? OPENS_TEXT : OPENS_LINE).exec(line) ??
      (current ? null : AFTER_PUNCTUATION.exec(line));
    const entry = match && entryAt(match, line);
    if (entry && !(current && entry.type === SKIP)) {
      if (!current) leadIn += line.slice(0, match.index).replace(/^[^\p{L}\p{N}]+$/u, "");
      entries.push(entry);
    } else if (current) current.content += `\n${line}`;
    else leadIn += `${line}\n`;
    if (/^\s*```[^`]*$/.test(line)) inCodeFence = !inCodeFence;
  }
  const trimmed = entries.map(({ type, content }) => ({ type, content: content.trim() }));
  return {
    leadIn,
    entries: trimmed.filter(({ type, content }) => content !== "" || type === SKIP),
  };
}

/**
 * Splits a text into its prefixed entries, a leading `SKIP:` included. A prefix counts in any case
 * where it opens the text, and in capitals where it opens a line or follows punctuation. What
 * stands before it, such as a condition or a title, belongs to each entry.
 */
export function parseEntries(text: string): Entry[] {
  const { leadIn, entries } = split(text);
  return entries.map(({ type, content }) => ({ type, content: leadIn + content }));
}

/** As `parseEntries`, less any finished sentence before the prefix: bd keeps the comment whole. */
export function parseComment(comment: string): Entry[] {
  const { leadIn, entries } = split(comment);
  const unfinished = leadIn.replace(FINISHED_SENTENCES, "");
  return entries.map(({ type, content }) => ({ type, content: unfinished + content }));
}

/** The entries among other text: each line that opens with a prefix, and those indented below it. */
export function entriesAmong(text: string): Entry[] {
  return text.split(/\n(?![ \t]+\S)/).flatMap((item) => {
    const start = item.search(new RegExp(OPENS_LINE, "m"));
    return start < 0 ? [] : parseEntries(item.slice(start));
  }).filter((entry) => !unfilledIn(entry));
}

/** A whole text as one entry, of the given type unless a prefix opens it. */
export function asEntry(text: string, type: string): Entry {
  const match = OPENS_TEXT.exec(text);
  const entry = match ? entryAt(match, text) : { type, content: text };
  return { type: entry.type, content: entry.content.replace(/\r\n?/g, "\n").trim() };
}

/** The entries of a comment that are to be stored. */
export function parseLessons(comment: string): Entry[] {
  return parseComment(comment).filter((entry) => entry.type !== SKIP && !unfilledIn(entry));
}

export const TEXT_PLACEHOLDER = "<text>";
export const CAUSE_PLACEHOLDER = "<cause and fix>";

/** The placeholder of a command that we suggested, where it was left unfilled. */
export function unfilledIn({ content }: Entry): string | undefined {
  const inGate = Object.values(PREFIX_MEANINGS).map((meaning) => `<${meaning}>`);
  // Gemini CLI escapes the brackets in what a hook says.
  const plain = content.replaceAll("&lt;", "<").replaceAll("&gt;", ">");
  // `<text>` is also an element of SVG, so it counts only by itself.
  if (plain === TEXT_PLACEHOLDER) return plain;
  return [CAUSE_PLACEHOLDER, ...inGate].find((text) => plain.includes(text));
}
