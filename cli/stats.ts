import type { Contents } from "../lib/knowledge/read_store.ts";
import { isRetired } from "../lib/knowledge/retirement.ts";
import { ARCHIVE } from "../lib/knowledge/store_files.ts";
import { excerpt } from "../lib/support/text.ts";
import { isoDay } from "../lib/support/time.ts";
import { styled } from "./terminal.ts";

type Counts = Record<string, number>;

export interface Stats {
  total: number;
  active: number;
  archived: number;
  retired: number;
  unreadable: number;
  types: Counts;
  tags: Counts;
  months: Counts;
}

const BAR_WIDTH = 30, MAX_BARS = 12;

function tally(names: string[]): Counts {
  return Object.fromEntries(
    [...Map.groupBy(names, (name) => name)].map(([name, { length }]) => [name, length]),
  );
}

export function statsOf({ lessons, lines, standings }: Contents): Stats {
  const inArchive = new Set(
    lines.filter(({ file }) => file === ARCHIVE).map(({ lesson }) => lesson?.id),
  );
  const archived = lessons.filter(({ id }) => inArchive.has(id)).length;
  return {
    total: lessons.length,
    active: lessons.length - archived,
    archived,
    retired: [...standings.values()].filter(isRetired).length,
    unreadable: lines.filter(({ fault }) => fault).length,
    types: tally(lessons.map(({ type }) => type)),
    tags: tally(lessons.flatMap(({ type, tags }) => tags.filter((tag) => tag !== type))),
    months: tally(lessons.flatMap(({ ts }) => ts ? isoDay(ts).slice(0, 7) : [])),
  };
}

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

export function renderStats(stats: Stats): string[] {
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
