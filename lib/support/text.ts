import process from "node:process";

const UNPRINTABLE =
  // deno-lint-ignore no-control-regex
  /[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

/** Drops control, direction-override and invisible tag characters. Keeps newlines and tabs. */
export function printable(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(UNPRINTABLE, "");
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

/** The first `length` UTF-16 units, less the half of a character that they would end on. */
export function head(text: string, length: number): string {
  return text.slice(0, Math.max(0, length)).replace(/[\ud800-\udbff]$/, "");
}

/** At most `length` UTF-16 units, ending in an ellipsis where text was left out. */
export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${head(text, length - 1).trimEnd()}…`;
}

/** Untrusted text as one short, harmless line. */
export function excerpt(text: string, length: number): string {
  return shorten(oneLine(text), length);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** One shell word that means exactly this text. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The same for PowerShell, which also takes typographic quotes for quotes. */
export function powerShellWord(text: string): string {
  return `'${text.replace(/['‘’‚‛]/g, "$&$&")}'`;
}

/** A long text's first and last `length` units. */
export function headAndTail(text: string, length: number): string {
  return text.length <= 2 * length ? text : `${text.slice(0, length)}\n${text.slice(-length)}`;
}

/** Without a terminal's escape codes. Importing `node:util` would cost every hook a millisecond. */
export function withoutEscapes(text: string): string {
  return text.includes("\x1b") || text.includes("\x9b")
    ? process.getBuiltinModule("node:util").stripVTControlCharacters(text)
    : text;
}
