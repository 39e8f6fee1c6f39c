import { basename } from "node:path";
import type { ToolCallLog } from "../../agents/event.ts";
import { visitRows } from "../../agents/transcript.ts";
import { sizeOf } from "../../support/files.ts";
import { fitsPattern } from "../../support/wildcard.ts";

/** How far each transcript has been read, by its name: entering a worktree moves the files. */
export type Offsets = Record<string, number>;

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
    const size = sizeOf(path);
    const known = Number(since[basename(path)]) || 0;
    const from = known > size ? 0 : known;
    offsets[basename(path)] = from === size
      ? size
      : visitRows(path, { markers: [log.marker], from }, (row) => {
        calls += log.callsIn(row).filter((name) =>
          fitsPattern(name.toLowerCase(), pattern.toLowerCase())
        ).length;
      });
  }
  return { calls, offsets };
}
