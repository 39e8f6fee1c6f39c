import type { StoreStats } from "../lib/report/stats/store_stats.ts";
import type { Counts } from "../lib/report/stats/tally.ts";
import { excerpt } from "../lib/support/text.ts";
import { styled } from "./terminal.ts";

const BAR_WIDTH = 30;
const MAX_BARS = 12;

export function chart(
  title: string,
  rows: [name: string, count: number, shown?: string][],
  barWidth = BAR_WIDTH,
): string[] {
  const most = Math.max(...rows.map(([, count]) => count)) || 1;
  const width = Math.max(...rows.map(([, count, shown = String(count)]) => shown.length));
  const bars = rows.map(([name, count, shown = String(count)]) => {
    const bar = styled("cyan", "█".repeat(Math.ceil(barWidth * count / most)));
    const number = shown.padStart(width);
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
