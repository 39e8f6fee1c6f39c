/** How git merges a store's file in a clone that has our driver. */

import { joinLines, splitLines } from "./lines.ts";

function textOf(line: Buffer): string {
  return line.toString("latin1").replace(/^\xef\xbb\xbf|[\r\n]+$/g, "");
}

function linesOf(file: Buffer): Buffer[] {
  return Array.from(splitLines(file), ({ bytes }) => bytes);
}

/** Our lines and then their new ones. A line stays unless either side removed it. */
export function mergeLines(base: Buffer, ours: Buffer, theirs: Buffer): Buffer {
  const textsIn = (file: Buffer): Set<string> => new Set(linesOf(file).map(textOf));
  const [inBase, inOurs, inTheirs] = [textsIn(base), textsIn(ours), textsIn(theirs)];
  const removed = inBase.difference(inTheirs);
  const added = inTheirs.difference(inBase).difference(inOurs);
  return joinLines([
    ...linesOf(ours).filter((line) => !removed.has(textOf(line))),
    ...linesOf(theirs).filter((line) => added.has(textOf(line))),
  ]);
}
