/** Fits traps into the room that an opening has, without cutting a remedy. */

import { tellingPart } from "../failure/quote.ts";
import { quotedError } from "../lesson/rivals.ts";
import { oneLine, shorten } from "../support/text.ts";

const ERROR_LENGTHS = [Infinity, 100, 70, 45];
/** For a lesson that would not fit even by itself. */
const OVERSIZED_LENGTH = 300;

export interface Trap {
  text: string;
  /** What follows the text on its line. */
  note: string;
}

function lineOf({ text, note }: Trap, errorLength: number): string {
  const error = quotedError({ content: text }) ?? "";
  return `- ${
    text.replace(error, () => errorLength < error.length ? tellingPart(error, errorLength) : error)
  } ${note}`;
}

/** The errors are shortened first, and then the last trap is dropped. */
export function trapLines(given: Trap[], fits: (lines: string[]) => boolean): string[] {
  const traps = given.map((trap) => ({ ...trap, text: oneLine(trap.text) })).map((trap) =>
    fits([lineOf(trap, Math.min(...ERROR_LENGTHS))])
      ? trap
      : { ...trap, text: shorten(trap.text, OVERSIZED_LENGTH) }
  );
  for (let count = traps.length; count > 0; count--) {
    const lines = ERROR_LENGTHS.values().map((length) =>
      traps.slice(0, count).map((trap) => lineOf(trap, length))
    ).find(fits);
    if (lines) return lines;
  }
  return [];
}
