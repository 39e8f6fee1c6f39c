import { plural } from "./text.ts";

const UNITS: [string, number][] = [
  ["year", 365 * 86400],
  ["month", 30 * 86400],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

export function nowInSeconds(): number {
  return Math.floor(Date.now() / 1000);
}

/** Allows for whole seconds in a record, and for the time between a command's end and its hook. */
const SLACK_SECONDS = 5;
const UNKNOWN_DURATION_MS = 60_000;

/** The earliest that a command which has just ended can have started, in Unix seconds. */
export function earliestStart(durationMs: number = UNKNOWN_DURATION_MS): number {
  return nowInSeconds() - durationMs / 1000 - SLACK_SECONDS;
}

/** Such as "3 days ago". Both times are Unix seconds, and 0 is an unknown time. */
export function age(time: number, now: number): string {
  if (time === 0) return "undated";
  const unit = UNITS.find(([, seconds]) => now - time >= seconds);
  return unit ? `${plural(Math.floor((now - time) / unit[1]), unit[0])} ago` : "just now";
}

/** The UTC day, as YYYY-MM-DD. */
export function isoDay(time: number): string {
  return new Date(time * 1000).toISOString().slice(0, 10);
}

const YEAR_3000 = 32_503_680_000;

/**
 * Unix seconds from seconds, milliseconds or a date string. A date without a zone is UTC, so that
 * teammates agree. Gives 0 for anything else, and for 01/02/2026, which has two readings.
 */
export function toSeconds(value: unknown): number {
  if (typeof value !== "number" && typeof value !== "string") return 0;
  const number = Number(value);
  const seconds = Number.isNaN(number)
    ? parseDate(String(value).trim()) / 1000
    : number / (number > YEAR_3000 ? 1000 : 1);
  return seconds > 0 && seconds < YEAR_3000 ? Math.floor(seconds) : 0;
}

function parseDate(text: string): number {
  if (text.length > 64 || !/^\d{4}[-/.]\d|[a-z]{3}.*\d{4}/i.test(text)) return NaN;
  const hasZone = /:\d\d(\.\d+)? ?(z|[+-]\d\d:?\d\d)$|\b(utc|gmt)/i.test(text);
  if (hasZone) return Date.parse(text);
  return Date.parse(/\dT\d/.test(text) ? `${text}Z` : `${text} UTC`);
}

/** Blocks the process. */
export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
