import type { Lesson } from "../lesson/lesson.ts";
import { describeRule } from "../rules/rule.ts";
import { lessonStart } from "../lesson/shown.ts";
import type { Aftermath } from "../memory/safety.ts";
import { plural } from "../support/text.ts";

const NAMED_LESSONS = 5;

function named(lessons: Lesson[]): string[] {
  return lessons.slice(0, NAMED_LESSONS).map((lesson) => `  ${lesson.id} ${lessonStart(lesson)}`);
}

const MAX_IDS = 200;

function commandOn(subcommand: string, ids: string[]): string[] {
  return ids.length === 0 ? [] : [`hardwon ${subcommand} ${ids.slice(0, MAX_IDS).join(" ")}`];
}

function describePutBack({ lessons = [], rules = [], retired = [] }: Aftermath): string[] {
  const undo = [
    ...commandOn("forget", lessons.map(({ id }) => id)),
    ...commandOn("restore", retired),
    ...rules.map(({ id, rules }) =>
      `hardwon rules ${id} --off ${
        rules.map(({ on, pattern }) => describeRule({ on, pattern, level: "remind" })).join(" ")
      }`
    ),
  ];
  return [
    ...lessons.length > 0
      ? [
        `Put back ${plural(lessons.length, "lesson")} that only the safety copy had:`,
        ...named(lessons),
      ]
      : [],
    ...rules.map(({ id }) => `Put back the rules of ${id}, as the safety copy has them.`),
    ...retired.length > 0
      ? [`Retired again, as the safety copy says: ${retired.slice(0, MAX_IDS).join(" ")}`]
      : [],
    ...undo.length > 0 ? [`If that is unwanted, run: ${undo.join(" && ")}`] : [],
  ];
}

/** Tells a person what else a write did, and how to undo that. */
export function describeAftermath(aftermath: Aftermath): string[] {
  const { revived = [], dropped = [], waitsFor } = aftermath;
  const restorable = (lessons: Lesson[], what: string): string[] =>
    lessons.length === 0 ? [] : [
      what,
      ...named(lessons),
      `If it is wanted, run: ${commandOn("restore", lessons.map(({ id }) => id))}`,
    ];
  return [
    ...describePutBack(aftermath),
    ...restorable(revived, "Retired what a commit had removed and a merge brought back:"),
    ...restorable(
      dropped,
      "Only a commit that no branch has any more held this, so it was not put back:",
    ),
    ...waitsFor
      ? [
        `Git is in the middle of ${waitsFor}, so this waits in the safety copy. It holds already, and reaches the store's files with the next write after that, or with: hardwon tidy`,
      ]
      : [],
  ];
}
