import { matchesGlob } from "node:path";

const PRIVATE_USE = 0xe000;

/** Hides from a glob every character but `*` that would mean something to it. */
function plain(text: string): string {
  return text.replace(
    /[/\\?[\]{}()!+@.#]/g,
    (mark) => String.fromCharCode(PRIVATE_USE + mark.charCodeAt(0)),
  );
}

/** Whether a text fits a pattern in which `*` is any text. */
export function fitsPattern(text: string, pattern: string): boolean {
  if (!pattern.includes("*")) return text === pattern;
  return matchesGlob(`_${plain(text)}`, `_${plain(pattern).replace(/\*+/g, "*")}`);
}

/** Whether a path fits a glob. Dot files count, and brackets are plain, as in `app/[id]/`. */
export function fitsGlob(path: string, glob: string): boolean {
  const literal = (text: string): string => text.replace(/[\\[\]()!+@.#]/g, plain);
  return matchesGlob(literal(path), literal(glob));
}
