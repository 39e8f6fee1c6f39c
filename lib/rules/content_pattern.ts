/** Finds a content rule's text: literal, with `*` for any text within a line, and in whole words. */

const WORD = /[\p{L}\p{N}_$]/u;

/** `exec(` is in neither `myexec(` nor `regex.exec(`, but it is in `...exec(`. */
function opensWord(line: string, at: number): boolean {
  const before = line[at - 1] ?? "";
  return !WORD.test(line[at] ?? "") ||
    !(WORD.test(before) || (before === "." && line[at - 2] !== "."));
}

function endsWord(line: string, end: number): boolean {
  return !WORD.test(line[end - 1] ?? "") || !WORD.test(line[end] ?? "");
}

function countInLine(line: string, pieces: string[]): number {
  for (let count = 0, from = 0;; count++) {
    for (const [place, piece] of pieces.entries()) {
      const fits = (at: number): boolean =>
        piece === "" ||
        ((place > 0 || opensWord(line, at)) &&
          (place < pieces.length - 1 || endsWord(line, at + piece.length)));
      let at = line.indexOf(piece, from);
      while (at >= 0 && !fits(at)) at = line.indexOf(piece, at + 1);
      if (at < 0) return count;
      from = at + piece.length;
    }
  }
}

export function mayHold(text: string, pattern: string): boolean {
  return pattern.split("*").every((piece) => text.includes(piece));
}

export interface Occurrence {
  /** From 1. */
  line: number;
  text: string;
}

/** The matches in a text whose first line has this number. */
export function occurrences(text: string, pattern: string, firstLine = 1): Occurrence[] {
  if (!/[^*]/.test(pattern) || !mayHold(text, pattern)) return [];
  const pieces = pattern.split("*");
  return text.split("\n").flatMap((line, at) =>
    Array<Occurrence>(countInLine(line, pieces)).fill({ line: at + firstLine, text: line.trim() })
  );
}

/** Empty unless there are more matches now than earlier. Then those on lines that are new. */
export function newAmong(earlier: Occurrence[], now: Occurrence[]): Occurrence[] {
  if (now.length <= earlier.length) return [];
  const known = Map.groupBy(earlier, ({ text }) => text);
  return [...new Set(now.filter(({ text }) => !known.get(text)?.pop()))];
}

export function additions(before: string, after: string, pattern: string): Occurrence[] {
  const now = occurrences(after, pattern);
  return now.length > 0 ? newAmong(occurrences(before, pattern), now) : [];
}
