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

const YEAR_2000 = 946_684_800;
const YEAR_3000 = 32_503_680_000;
const ISO_DATE =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?)?$/i;
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
const SPELT_DATE = new RegExp(
  `^(?:[a-z]+,? )?(?:\\d\\d?[ -]${MONTH}|${MONTH} \\d\\d?),?[ -]\\d{4}\\b`,
  "i",
);

/** Milliseconds, or NaN for a text that is not one whole date. */
function parseDate(text: string): number {
  if (SPELT_DATE.test(text)) {
    return Date.parse(/utc|gmt|:\d\d [+-]\d{4}$/i.test(text) ? text : `${text} UTC`);
  }
  const [, year, month = "", day = "", time = "00:00", zone = "Z"] = ISO_DATE.exec(text) ?? [];
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  // The parser would take 30 February for a day in March.
  if (new Date(date).getUTCDate() !== Number(day)) return NaN;
  return Date.parse(`${date}T${time}${zone.replace(/^(?:utc|z)$/i, "Z")}`);
}

/**
 * Unix seconds from seconds, milliseconds or a date. A date without a zone is UTC, so that teammates
 * agree. Gives 0 for anything else, such as 01/02/2026 or 20260304, which have two readings.
 */
export function toSeconds(value: unknown): number {
  if (typeof value !== "number" && typeof value !== "string") return 0;
  const number = Number(value);
  const seconds = Number.isNaN(number)
    ? parseDate(String(value).trim()) / 1000
    : number / (number > YEAR_3000 ? 1000 : 1);
  // 14 digits are a date and a time run together.
  return seconds >= YEAR_2000 && seconds < YEAR_3000 && !(number >= 1e13) ? Math.floor(seconds) : 0;
}

/** Blocks the process. */
export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** A date without a zone, or a teammate's clock, may be this far ahead. */
const CLOCK_SLACK_SECONDS = 86_400;

/** A time in the future counts as none, since it would pass for the newest for ever. */
export function unlessFuture(time: number): number {
  return time > nowInSeconds() + CLOCK_SLACK_SECONDS ? 0 : time;
}
