/** `hardwon stats`, with what a lead wants to know on top. */

import { tellingPart } from "../lib/failure/quote.ts";
import type { HookStats, LessonUse } from "../lib/report/stats/hook_stats.ts";
import { excerpt, plural, printable } from "../lib/support/text.ts";
import { chart } from "./charts.ts";
import { styled } from "./terminal.ts";

const WEEKS = 8;
const NAMED = 5;
const IN_OPENING = ["session", "always", "trap"];

function list(title: string, rows: string[]): string[] {
  return rows.length > 0 ? ["", styled("bold", title), ...rows.slice(0, NAMED)] : [];
}

function headlines(
  { sessions, repeats, said_again: said, outcomes, recalled, asks, characters, nudges }: HookStats,
): string[] {
  const { heeded, overridden, held, passed, stayed, traps_avoided, traps_hit } = outcomes;
  const total = (isOpening: boolean): number =>
    Object.entries(recalled).reduce(
      (sum, [moment, count]) => sum + (IN_OPENING.includes(moment) === isOpening ? count : 0),
      0,
    );
  const rows: [string, number, string][] = [
    [
      "Repeated errors",
      repeats.with_lesson + repeats.without_lesson,
      `${repeats.with_lesson} had a lesson, ${repeats.without_lesson} had none`,
    ],
    [
      "Said again",
      said.with_lesson + said.without_lesson,
      `${said.without_lesson} before a lesson, ${said.with_lesson} after one`,
    ],
    ["Traps listed", traps_avoided + traps_hit, `${traps_hit} then hit, ${traps_avoided} not`],
    ["Errors shown a lesson", passed + stayed, `${stayed} came again, ${passed} did not`],
    ["Reminders", heeded + overridden, `${heeded} heeded, ${overridden} overridden`],
    ["Calls asked or denied", held, ""],
    ["Requests for a lesson", asks.asked, `${asks.answered} answered`],
    [
      "Lessons recalled",
      total(false),
      `and ${total(true)} in openings; ${characters} characters in all`,
    ],
    ...nudges > 0 ? [["Vault nudges", nudges, ""] as [string, number, string]] : [],
  ];
  const width = Math.max(...rows.map(([, count]) => String(count).length));
  return [
    styled("bold", `${plural(sessions, "session")} of this project on this machine`),
    ...rows.map(([name, count, detail]) =>
      `  ${name.padEnd(22)} ${styled("bold", String(count).padStart(width))}  ${detail}`.trimEnd()
    ),
  ];
}

export function statsPage(stats: HookStats, width: number): string[] {
  if (stats.sessions === 0 && stats.characters === 0) {
    return [
      "There is no history yet for this project on this machine, or none that recent.",
      "To fill it from past sessions, run: hardwon scan",
    ];
  }
  const lessonRow = ({ id, count, text }: LessonUse): string =>
    `  ${styled("dim", id)} ${excerpt(`${count}× ${text}`, width - 15)}`;
  const weeks = stats.weeks.slice(-WEEKS).map((
    { week, sessions, repeats },
  ): [string, number, string] => [
    week,
    repeats / sessions,
    `${(repeats / sessions).toFixed(2)} in ${String(sessions).padStart(3)}`,
  ]);
  const unused = stats.never_recalled.length;
  return [
    ...headlines(stats),
    ...chart("Repeated errors a session, by week, and in how many sessions:", weeks),
    ...list(
      "Repeated errors without a lesson (see hardwon scan):",
      stats.without_lesson.map(({ error, sessions }) =>
        `  ${String(sessions).padStart(3)} sessions  ${printable(tellingPart(error, width - 16))}`
      ),
    ),
    ...list(
      "Lessons that help least, by the times that they made no difference:",
      stats.least_helpful.map(lessonRow),
    ),
    ...list("Most recalled:", stats.most_recalled.map(lessonRow)),
    ...unused > 0 ? ["", `Never recalled: ${plural(unused, "lesson")}, which --json lists.`] : [],
  ];
}
