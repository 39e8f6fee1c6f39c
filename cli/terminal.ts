import { fstatSync } from "node:fs";
import process from "node:process";
import { styleText } from "node:util";
import { decodeText } from "../lib/support/files.ts";
import { readStdin, writeAll } from "../lib/support/stdio.ts";
import { printable } from "../lib/support/text.ts";
import { UsageError } from "./command.ts";

export function isTerminal(descriptor: 0 | 1 | 2): boolean {
  // The file's type is checked first, since loading the stream is slow and a pipe does not need it.
  return fstatSync(descriptor).isCharacterDevice() &&
    Boolean(
      [() => process.stdin, () => process.stdout, () => process.stderr][descriptor]?.().isTTY,
    );
}

const USUAL_WIDTH = 80;
const WIDEST = 120;

export function terminalWidth(): number {
  return isTerminal(1)
    ? Math.min(Math.max(process.stdout.columns || USUAL_WIDTH, 40), WIDEST)
    : WIDEST;
}

type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";
const USES_COLOUR = !process.env.NO_COLOR && process.env.TERM !== "dumb" && isTerminal(1);

/** Text in a style on a terminal. Any escape code of its own is dropped. */
export function styled(style: Style, text: string): string {
  return USES_COLOUR
    ? styleText(style, printable(text), { validateStream: false })
    : printable(text);
}

/** Prints lines whose untrusted parts have been through `printable` or `styled`. */
export function printStyled(lines: string[]): void {
  // No deadline, since a pager may stop reading for as long as it likes.
  writeAll(1, lines.map((line) => `${line}\n`).join(""), Infinity);
}

export function print(...lines: string[]): void {
  printStyled(lines.map(printable));
}

/** Prints a value a line. Whatever a terminal could act on is escaped, not dropped. */
export function printJson(values: unknown[]): void {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  printStyled(
    values.map((value) =>
      JSON.stringify(value).replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, escape)
    ),
  );
}

export function warn(message: string): void {
  writeAll(2, `hardwon: ${printable(message)}\n`);
}

/** Reports on standard error, once the work has lasted a second. */
export function progress(activity: string): (share: number) => void {
  let next = Date.now() + 1000;
  return (share) => {
    if (Date.now() < next) return;
    next = Date.now() + 1000;
    warn(`${activity}: ${Math.floor(share * 100)}%`);
  };
}

/** The operands as one text, or else standard input. */
export function textFrom(operands: string[], maxBytes: number): string {
  const tooLong = new Error(`the text is past the limit of ${maxBytes / 1024} KB. Shorten it.`);
  let text = operands.join(" ");
  if (text === "-" || (operands.length === 0 && !isTerminal(0))) {
    const bytes = readStdin(maxBytes);
    if (!bytes) throw tooLong;
    text = decodeText(bytes, "standard input");
  }
  if (Buffer.byteLength(text) > maxBytes) throw tooLong;
  if (text.trim() === "") {
    throw new UsageError("give the text as an argument or on standard input.");
  }
  return text;
}
