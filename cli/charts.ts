import type { Counts } from "../lib/history/stats.ts";
import type { HookStats, LessonUse } from "../lib/memory/hook_stats.ts";
import type { StoreStats } from "../lib/memory/store_stats.ts";
import { excerpt } from "../lib/support/text.ts";
import { isTerminal, styled } from "./terminal.ts";

const BAR_WIDTH = 30;
const MAX_BARS = 12;

function chart(title: string, rows: [string, number][], barWidth = BAR_WIDTH): string[] {
  const most = Math.max(1, ...rows.map(([, count]) => count));
  const bars = rows.map(([name, count]) => {
    const bar = styled("cyan", "█".repeat(Math.ceil(barWidth * count / most)));
    const number = String(count).padStart(String(most).length);
    return `  ${excerpt(name, 16).padEnd(16)} ${number} ${bar}`.trimEnd();
  });
  return rows.length > 0 ? ["", styled("bold", title), ...bars] : [];
}

export function renderStoreStats(stats: StoreStats): string[] {
  const largest = (counts: Counts): [string, number][] =>
    Object.entries(counts).sort((a, b) => b[1] - a[1]).slice(0, MAX_BARS);
  return [
    `Lessons: ${stats.total}`,
    `Active entries: ${stats.active}`,
    `Archived: ${stats.archived}`,
    `Retired: ${stats.retired}`,
    ...stats.unreadable > 0 ? [`Unreadable lines: ${stats.unreadable}`] : [],
    ...chart("By type:", largest(stats.types)),
    ...chart("Top tags:", largest(stats.tags)),
    ...chart("By month:", Object.entries(stats.months).sort().slice(-MAX_BARS)),
  ];
}

const NAMED_LESSONS = 10;

function lessonList(title: string, uses: LessonUse[]): string[] {
  const rows = uses.slice(0, NAMED_LESSONS).map(({ id, count, text }) =>
    `  ${styled("dim", id)} ${count > 0 ? `${count}× ` : ""}${text}`
  );
  const rest = uses.length > rows.length
    ? [`  and ${uses.length - rows.length} more, which --json lists`]
    : [];
  return rows.length > 0 ? ["", styled("bold", title), ...rows, ...rest] : [];
}

export function renderHookStats(usage: HookStats): string[] {
  const { recalled, asks, repeats } = usage;
  const barWidth = isTerminal(1) ? BAR_WIDTH : 0;
  return [
    `Characters injected: ${usage.characters}`,
    `Calls stopped: ${usage.stopped}`,
    ...usage.nudges > 0 ? [`Vault nudges: ${usage.nudges}`] : [],
    ...chart("Lessons recalled, by moment:", Object.entries(recalled), barWidth),
    ...chart("Asks for a lesson:", Object.entries(asks), barWidth),
    ...chart("Errors that came back:", [["with a lesson", repeats.with_lesson], [
      "without one",
      repeats.without_lesson,
    ]], barWidth),
    ...lessonList("Most recalled:", usage.most_recalled),
    ...lessonList("Never recalled, oldest first:", usage.never_recalled),
  ];
}
