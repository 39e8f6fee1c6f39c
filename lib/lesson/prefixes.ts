import { withoutColours } from "../support/text.ts";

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
const PREFIX = String.raw`(?:\*\*(${NAMES})(?::\*\*|\*\*:|:)|(${NAMES}):)`;
const OPENS_COMMENT = new RegExp(`^\\s*${PREFIX}`, "i");
const OPENS_LINE = new RegExp(String.raw`^\s*(?:[-*] |\d+\. )?${PREFIX}`);
const AFTER_LEAD_IN = new RegExp(String.raw`(?<![\w-])${PREFIX}`);

/**
 * Splits a comment into its prefixed entries, `SKIP:` included. A prefix counts in any case where
 * it opens the comment, and in capitals where it opens a line or follows a lead-in.
 */
export function parseEntries(comment: string): Entry[] {
  const entries: { type: string; lines: string[] }[] = [];
  let inCodeFence = false;
  for (const [number, line] of withoutColours(comment).trimStart().split(/\r?\n/).entries()) {
    const current = entries.at(-1);
    const match = inCodeFence ? null : (number === 0 ? OPENS_COMMENT : OPENS_LINE).exec(line) ??
      (current ? null : AFTER_LEAD_IN.exec(line));
    if (match) {
      const type = (match[1] ?? match[2] ?? "").toLowerCase();
      entries.push({ type, lines: [line.slice(match.index + match[0].length)] });
    } else current?.lines.push(line);
    if (/^\s*```[^`]*$/.test(line)) inCodeFence = !inCodeFence;
  }
  return entries.map(({ type, lines }) => ({ type, content: lines.join("\n").trim() }))
    .filter(({ type, content }) => content !== "" || type === SKIP);
}

/** A whole text as one entry, of the given type unless a prefix opens it. */
export function asEntry(text: string, type: string): Entry {
  const match = OPENS_COMMENT.exec(text);
  const content = text.slice(match?.[0].length).replaceAll("\r\n", "\n").trim();
  return { type: (match?.[1] ?? match?.[2] ?? type).toLowerCase(), content };
}

/** The entries of a comment that are to be stored. */
export function parseLessons(comment: string): Entry[] {
  return parseEntries(comment).filter((entry) => entry.type !== SKIP && !unfilledIn(entry));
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
