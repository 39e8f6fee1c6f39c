import type { Lesson } from "../lib/lesson/lesson.ts";
import { outOfDateNote } from "../lib/lesson/mentions.ts";
import { shownContent } from "../lib/lesson/shown.ts";
import { oneLine } from "../lib/support/text.ts";
import { age, nowInSeconds } from "../lib/support/time.ts";
import { styled } from "./terminal.ts";

export function label({ type }: Lesson): string {
  return `[${oneLine(type).toUpperCase()}]`;
}

/** Indents a lesson's later lines, so that none looks like another lesson or like the bead line. */
function indented(text: string): string {
  return text.replace(/\n(?=.)/g, "\n    ");
}

function origin({ bead, tags }: Lesson): string {
  return `  bead: ${oneLine(bead)} | ${oneLine(tags.join(", "))}`;
}

function ruleLines({ ruleTexts = [] }: Lesson): string {
  return ruleTexts.map((text) => `\n  rule: ${text}`).join("");
}

/** The two lines that Lavra's skills read, and more only for rules and for files that are gone. */
export function forPipe(lesson: Lesson, deleted?: string[], withId = false): string {
  const id = (lesson.isPersonal ? " | personal" : "") + (withId ? ` | id: ${lesson.id}` : "");
  const warning = deleted ? `\n  ${outOfDateNote(deleted)}` : "";
  return `${label(lesson)} ${indented(shownContent(lesson))}\n${origin(lesson)}${id}${
    ruleLines(lesson)
  }${warning}`;
}

/** With its id and age, and the words that matched in bold. */
export function forPerson(
  lesson: Lesson,
  deleted?: string[],
  isMatch?: (word: string) => boolean,
): string {
  const content = indented(shownContent(lesson)).replace(
    /\w+|[\p{L}\p{N}]+/gu,
    (word) => isMatch?.(word) ? styled("bold", word) : word,
  );
  const notes = [
    lesson.id,
    lesson.isPersonal ? "personal" : "",
    lesson.isUnshared ? "unshared" : "",
    age(lesson.ts, nowInSeconds()),
    lesson.bead,
    lesson.tags.join(", "),
  ];
  const details = styled("dim", `  ${notes.map(oneLine).filter(Boolean).join(" | ")}`);
  const warning = deleted ? `\n  ${styled("yellow", outOfDateNote(deleted))}` : "";
  return `${styled("cyan", label(lesson))} ${content}\n${details}${ruleLines(lesson)}${warning}`;
}
