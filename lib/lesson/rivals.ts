/** Lessons that quote one error and give different fixes. */

import { MARKS, REASON } from "../failure/forms.ts";
import { fitsAny } from "../failure/lines.ts";
import { signatureOf, wordsOf } from "../failure/signature.ts";
import { isFromSameDocument } from "./identity.ts";
import type { Lesson } from "./lesson.ts";
import { areNearlyTheSame } from "./likeness.ts";

const QUOTATION = /"([^"\n]{12,300})"|`([^`\n]{12,300})`|“([^”\n]{12,300})”/g;
/** One of these words more or less can turn a fix around. */
const DECISIVE = /^(?:not?|never|don'?t|without|--?\w.*|.*\d.*)$/;

/** The error that a lesson quotes: what stands before `=>`, or in quotation marks and reads as one. */
export function quotedError({ content }: Pick<Lesson, "content">): string | undefined {
  const arrow = content.indexOf(" => ");
  // A short text before `=>` is more likely a function's parameters than an error.
  const before = content.slice(0, Math.max(0, arrow));
  if (before && !/\n|\([\w, ]{0,8}\)$|\(\w+$/.test(before)) return before;
  return content.matchAll(QUOTATION).map((match) => match[1] ?? match[2] ?? match[3] ?? "")
    .find((text) => / \S+ /.test(text) && (REASON.test(text) || fitsAny(MARKS, text)));
}

/** The signatures of the error that a lesson is about. */
export function errorsQuoted(lesson: Lesson): string[] {
  const text = quotedError(lesson);
  const quoted = text && wordsOf(text).length > 1 ? [signatureOf({ text })] : [];
  return [...new Set([...lesson.error ? [lesson.error.signature] : [], ...quoted])];
}

function fixOf(lesson: Lesson): Set<string> {
  const rest = lesson.content.replace(quotedError(lesson) ?? "", "").toLowerCase();
  return new Set(rest.match(/-{0,2}[\p{L}\p{N}][\p{L}\p{N}'-]*/gu));
}

export function haveDifferentFixes(a: Lesson, b: Lesson): boolean {
  if (isFromSameDocument(a, b)) return false;
  const [one, other] = [fixOf(a), fixOf(b)];
  const isSwapped = !one.isSubsetOf(other) && !other.isSubsetOf(one);
  return isSwapped || !areNearlyTheSame(one, other) ||
    [...one.symmetricDifference(other)].some((word) => DECISIVE.test(word));
}

export interface Rivals {
  older: Lesson;
  newer: Lesson;
}

/** Each lesson that the newest about its error contradicts. Of two with one time, the later in the list is the newer. */
export function rivalsAmong(lessons: Iterable<Lesson>): Rivals[] {
  const byError = new Map<string, Lesson[]>();
  for (const lesson of lessons) {
    for (const signature of errorsQuoted(lesson)) {
      byError.set(signature, [...byError.get(signature)?.slice(-20) ?? [], lesson]);
    }
  }
  const pairs = [...byError.values()].flatMap((same) => {
    const [newer, ...others] = same.reverse().sort((a, b) => b.ts - a.ts);
    return newer
      ? others.filter((older) => haveDifferentFixes(older, newer)).map((older) => ({
        older,
        newer,
      }))
      : [];
  });
  return [...new Map(pairs.map((pair) => [pair.older.id, pair])).values()];
}

export function settlingCommand(wrong: string, right: string): string {
  return `hardwon forget ${wrong} --reason "${right} has the right fix"`;
}
