import { basename } from "node:path";
import type { ToolCallLog } from "../agent/event.ts";
import { visitRows } from "../agent/transcript.ts";
import { sizeOf } from "../support/files.ts";

/** How far each transcript has been read, by its name: entering a worktree moves the files. */
export type Offsets = Record<string, number>;

/** Whether a name fits a pattern in which `*` is any text, in any letter case. */
export function fitsPattern(name: string, pattern: string): boolean {
  const text = name.toLowerCase(), [first = "", ...middle] = pattern.toLowerCase().split("*");
  const last = middle.pop();
  if (last === undefined) return text === first;
  let position = text.startsWith(first) ? first.length : -1;
  for (const piece of middle) {
    const found = position < 0 ? -1 : text.indexOf(piece, position);
    position = found < 0 ? -1 : found + piece.length;
  }
  return position >= 0 && text.slice(position).endsWith(last);
}

/** The offsets from which only future calls are read. */
export function currentEnds(log: ToolCallLog): Offsets {
  return Object.fromEntries(log.files().map((path) => [basename(path), sizeOf(path)]));
}

/** Counts the calls that fit the pattern in what the transcripts gained since these offsets. */
export function countNewCalls(
  log: ToolCallLog,
  since: Offsets,
  pattern: string,
): { calls: number; offsets: Offsets } {
  const offsets: Offsets = {};
  let calls = 0;
  for (const path of log.files()) {
    const size = sizeOf(path), known = Number(since[basename(path)]) || 0;
    const from = known > size ? 0 : known;
    offsets[basename(path)] = from === size
      ? size
      : visitRows(path, { markers: [log.marker], from }, (row) => {
        calls += log.callsIn(row).filter((name) => fitsPattern(name, pattern)).length;
      });
  }
  return { calls, offsets };
}
