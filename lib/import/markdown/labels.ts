/** Labels, such as "Cause:" and "Fix:", make several blocks the parts of one lesson. */
import { LESSON_TYPES } from "../../lesson/prefixes.ts";
import { allSections, type Section } from "./document.ts";

const MARKER = /^(?:[-*+]|\d+[.)])\s+(?:\[[ x]\]\s+)?/i;
const WITH_COLON =
  /^[^\p{L}\p{N}`[]{0,8}(\p{L}[\p{L}\p{M}'’ /()-]{0,30}?)[*_]{0,2}(?::[*_]{0,2}(?:\s|$)|：)/u;
const BOLD_LINE = /^[^\p{L}\p{N}]{0,4}\*\*([^*\n]{1,30}?)\*\*[^\p{L}\p{N}\n]{0,4}(?:\n|$)/u;
const VERDICT = /^[*_]{0,2}([❌✅✗✓✔🚫👎👍])/u;
const MAX_LABEL_WORDS = 3;
/** More labels than this that never recur name topics, and not parts. */
const MAX_PARTS = 5;

export function wordCount(text: string): number {
  // A script without spaces has about two characters a word.
  return text.match(/[\u3040-\u9fff]{1,2}|[^\s\u3040-\u9fff]*[\p{L}\p{N}][^\s\u3040-\u9fff]*/gu)
    ?.length ?? 0;
}

export function withoutMarker(text: string): string {
  return text.replace(MARKER, "");
}

/** A heading, or the words before a colon, as a label: where they are few, and no lesson's prefix. */
export function asLabel(words: string): string | undefined {
  const label = words.toLowerCase().replace(/[*_:：]/g, "").trim();
  const isPrefix = words === words.toUpperCase() && LESSON_TYPES.includes(label);
  return label && !isPrefix && wordCount(label) <= MAX_LABEL_WORDS && !/[.!?`]|\d{4}/.test(label)
    ? label
    : undefined;
}

export function labelOf(text: string): string | undefined {
  const start = withoutMarker(text);
  return asLabel(
    (WITH_COLON.exec(start) ?? BOLD_LINE.exec(start) ?? VERDICT.exec(start))?.[1] ?? "",
  );
}

/** Whether a block opens with a point of its own in bold. */
export function hasHeadline(text: string): boolean {
  return withoutMarker(text).startsWith("**") && !labelOf(text);
}

/** Cuts labelled items into lessons. One ends where a label comes again. */
export function inLessons<T>(
  items: T[],
  label: (item: T) => string | undefined,
  recurring: Set<string>,
): T[][] {
  const groups: T[][] = [];
  for (const item of items) {
    const last = groups.at(-1);
    if (last && label(last[0] ?? item) !== label(item)) last.push(item);
    else groups.push([item]);
  }
  const areParts = (group: T[]): boolean =>
    group.length <= MAX_PARTS || group.some((item) => recurring.has(label(item) ?? ""));
  return groups.flatMap((group) => areParts(group) ? [group] : group.map((item) => [item]));
}

/** The labels that stand more than once in a document. */
export function recurringLabels(body: Section): Set<string> {
  const labels = allSections(body).flatMap(({ heading, blocks }) => [
    asLabel(heading),
    ...blocks.flatMap((block) => block.type === "list" ? block.children : block).map(({ text }) =>
      labelOf(text)
    ),
  ]);
  const groups = Map.groupBy(labels.filter((label) => label !== undefined), (label) => label);
  return new Set(groups.keys().filter((label) => (groups.get(label)?.length ?? 0) > 1));
}
