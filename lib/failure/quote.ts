import { homedir } from "node:os";
import { redact } from "../secrets/redact.ts";
import { head, headAndTail, oneLine, printable, shorten } from "../support/text.ts";
import { CONSEQUENCE, PLACE, REASON } from "./forms.ts";

const FOLDERS = /(?<![^\s'"`(=[])\/(?:[^\s'"`/:]+\/){2,}/g;

/** The part of a long line that tells. Programs wrap an error as `context: context: cause`. */
export function tellingPart(line: string, length: number): string {
  const whole = oneLine(line);
  const text = whole.length <= length ? whole : whole.replace(PLACE, "").replace(FOLDERS, "…/");
  if (text.length <= length) return text;
  const starts = [0, ...[...text.matchAll(/: (?=\S)/g)].map(({ index }) => index + 2)];
  const clauses = starts.map((start, at) => ({ start, text: text.slice(start, starts[at + 1]) }));
  const cause = clauses.findLast(({ text }) => REASON.test(text) && !CONSEQUENCE.test(text));
  if (!cause) {
    const opening = head(text, length / 2).replace(/(?<=\S) \S*$/, "");
    const ending = [...text].slice(opening.length + 3 - length).join("").replace(/^\S* (?=\S)/, "");
    return shorten(`${opening} … ${ending}`, length);
  }
  const reasonAt = cause.start + cause.text.search(REASON);
  // Up to half of the length is kept for the words after the reason.
  const earliest = Math.min(reasonAt + length / 2, text.length) - length + 1;
  if (earliest <= 0) return shorten(text, length);
  const from = starts.find((start) => start >= earliest && start <= reasonAt) ??
    text.indexOf(" ", earliest) + 1;
  return `…${shorten(text.slice(from), length - 1)}`;
}

const QUOTE_LENGTH = 160;

/** The Windows home of a user of WSL. */
const WSL_HOME = /\/mnt\/[a-z]\/Users\/[^/\s'"`:]+/gi;

const TYPED_LENGTH = 240;

/** On macOS and Windows, every folder here is someone's home. */
const USERS_FOLDER =
  /(?<![\w./\\])(?:[A-Z]:)?[\\/]Users[\\/](?!Shared\b|Public\b)[a-zA-Z][\w.-]*(?=[\\/])/g;

/** The home that a shell put in the place of a command's `~`, as its output shows it. */
function expandedHomes(text: string, command: string): string[] {
  return [...command.slice(0, 4000).matchAll(/(?:~|\$HOME|\$\{HOME\})(\/[\w.-]+)/g)].flatMap((
    [, below = ""],
  ) => new RegExp(`(?<![\\w./])/[\\w./-]*?(?=${RegExp.escape(below)})`).exec(text) ?? []);
}

/** A transcript from another machine shows its user's home by where its project lay, and by its commands. */
export function withoutHome(text: string, checkout: string, command = ""): string {
  // A program on Windows may write a folder with either slash, and in any letter case.
  const folder = (path: string, end: string): RegExp =>
    new RegExp(
      `(?<![\\w.])${path.split(/[\\/]/).map(RegExp.escape).join("[\\\\/]+")}${end}`,
      /^\w:/.test(path) ? "gi" : "g",
    );
  const homes = [
    homedir(),
    /^(?:\w:)?[\\/](?:home|Users)[\\/][^\\/]+/.exec(checkout)?.[0] ?? "",
    ...expandedHomes(text, command),
  ]
    .filter(({ length }) => length > 1);
  return homes.reduce(
    (rest, home) => rest.replace(folder(home, "(?![\\w-]|\\.\\w)"), "~"),
    (checkout.length > 1 ? text.replace(folder(checkout, "[\\\\/]"), "") : text).replace(
      WSL_HOME,
      "~",
    ),
  ).replace(USERS_FOLDER, "~");
}

/** A line as it may be kept, shown and stored: short, and without secrets or anyone's home. */
export function quotable(line: string, checkout: string, command = ""): string {
  return tellingPart(withoutHome(redact(printable(line)), checkout, command), QUOTE_LENGTH);
}

/** A shell line as it was typed, without secrets. A long one loses its middle. */
export function typedLine(command: string, checkout: string): string {
  const safe = withoutHome(redact(printable(headAndTail(command, 4000))), checkout);
  const line = oneLine(safe.trim().replace(/\\\n/g, " ").replace(/\s*\n\s*/g, " ⏎ "));
  return line.length <= TYPED_LENGTH
    ? line
    : `${shorten(line, TYPED_LENGTH / 2)} ${[...line].slice(-TYPED_LENGTH / 2).join("")}`;
}
