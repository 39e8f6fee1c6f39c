import type { Census, Counts } from "../lib/memory/census.ts";
import { excerpt } from "../lib/support/text.ts";
import { styled } from "./terminal.ts";

const BAR_WIDTH = 30;
const MAX_BARS = 12;

function chart(title: string, rows: [string, number][]): string[] {
  const most = Math.max(...rows.map(([, count]) => count));
  const bars = rows.map(([name, count]) => {
    const bar = styled("cyan", "█".repeat(Math.ceil(BAR_WIDTH * count / most)));
    return `  ${excerpt(name, 16).padEnd(16)} ${
      String(count).padStart(String(most).length)
    } ${bar}`;
  });
  return rows.length > 0 ? ["", styled("bold", title), ...bars] : [];
}

export function renderCensus(stats: Census): string[] {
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
