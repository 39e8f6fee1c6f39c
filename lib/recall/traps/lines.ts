/** Fits traps into an opening's length, without cutting a remedy. */

import { tellingPart } from "../../failure/quote.ts";
import { quotedError } from "../../lesson/rivals.ts";
import { once } from "../../support/once.ts";
import { oneLine, shorten } from "../../support/text.ts";

const ERROR_LENGTHS = [Infinity, 100, 70, 45];
/** A lesson that is too long to fit even alone is cut to this length. */
const OVERSIZED_LENGTH = 300;

export interface Trap {
  text: string;
  /** What follows the text on its line. */
  note: string;
}

/** What an error quotes, such as a module or a branch. */
const QUOTED_NAME = /(?<!\w)(['"`])[^\s'"`]+\1/g;

/** A shorter form of an error, if one still has what tells it from the others. */
function shortenedError(error: string, length: number, others: string[]): string {
  const names = error.match(QUOTED_NAME) ?? [];
  const isDistinct = (short: string): boolean =>
    names.every((name) => short.includes(name)) &&
    !others.some((other) =>
      other !== error && short.split("…").every((part) => other.includes(part.trim()))
    );
  return error.length <= length
    ? error
    : [tellingPart(error, length), shorten(error, length)].find(isDistinct) ?? error;
}

function linesOf(traps: Trap[], errorLength: number): string[] {
  const errors = traps.map(({ text }) => quotedError({ content: text }) ?? "");
  return traps.map(({ text, note }, at) =>
    `- ${
      text.replace(errors[at] ?? "", (error) => shortenedError(error, errorLength, errors))
    } ${note}`
  );
}

/** The errors are shortened first, and then the last trap is dropped. */
export function trapLines(given: Trap[], fits: (lines: string[]) => boolean): string[] {
  const traps = given.map((trap) => ({ ...trap, text: oneLine(trap.text) })).map((trap) =>
    fits(linesOf([trap], Math.min(...ERROR_LENGTHS)))
      ? trap
      : { ...trap, text: shorten(trap.text, OVERSIZED_LENGTH) }
  );
  const forms = ERROR_LENGTHS.map((length) => once(() => linesOf(traps, length)));
  for (let count = traps.length; count > 0; count--) {
    const lines = forms.values().map((form) => form().slice(0, count)).find(fits);
    if (lines) return lines;
  }
  return [];
}
