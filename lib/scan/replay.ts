/** What the hooks would have written into the history, had they seen the transcripts' sessions. */

import { advance, type OpenFailure, type Step } from "../failure/fix/track.ts";
import { readFailures } from "../failure/read.ts";
import { inSh, mayHaveFailed } from "../failure/run.ts";
import { type HistoryEvent, ofKind } from "../history/events.ts";
import { failedEntry, fixedEntry } from "../history/failure_events.ts";
import { distinctBy, sum } from "../support/lists.ts";
import { excerpt } from "../support/text.ts";
import type { Transcript } from "./transcripts.ts";

export interface Replayed {
  entries: HistoryEvent[];
  brokenLines: number;
}

export function replay(
  transcripts: Transcript[],
  since: number,
  onProgress: (share: number) => void,
): Replayed {
  const replayed: Replayed = { entries: [], brokenLines: 0 };
  const total = sum(transcripts.map(({ size }) => size));
  let done = 0;
  /** The conversation of each step that led to an entry. A fork repeats its steps. */
  const counted = new Map<string, string>();
  for (const transcript of transcripts) {
    const { file, reader, session, cwd: checkout } = transcript;
    let { conversation } = transcript;
    const openIn = new Map<string, OpenFailure[]>();
    reader.visitSteps(file, { onBroken: () => replayed.brokenLines++ }, (step) => {
      const { id, agentId } = step;
      const run = step.run && inSh(step.run);
      const time = step.time || transcript.time;
      if (time < since) return;
      const failures = run && mayHaveFailed(run) ? readFailures(run) : [];
      const taken: Step = run
        ? { kind: "command", run, failures, cwd: step.cwd || checkout }
        : { kind: "edit" };
      const { open, fixes } = advance(openIn.get(agentId) ?? [], taken, checkout);
      openIn.set(agentId, open);
      if (failures.length + fixes.length === 0) return;
      conversation = counted.get(id) ?? conversation;
      if (counted.has(id)) return;
      counted.set(id, conversation);
      const branch = excerpt(step.branch || transcript.branch, 80);
      const entries = [
        ...failures.map((failure) => ({
          ...failedEntry(failure, run?.typed ?? run?.command ?? "", checkout),
          branch,
        })),
        ...fixes.map((fix) => fixedEntry(fix, checkout)),
      ];
      // A piece of a string can keep its whole output in memory.
      replayed.entries.push(
        ...JSON.parse(
          JSON.stringify(entries.map((entry) => ({ ...entry, conversation, session, time }))),
        ),
      );
    });
    onProgress((done += transcript.size) / total);
  }
  const starts = distinctBy(transcripts, ({ conversation }) => conversation);
  for (const { session, time } of starts.filter(({ time }) => time >= since)) {
    replayed.entries.push({ kind: "started", traps: [], session, time });
  }
  return replayed;
}

/** Those of the replayed entries that the history lacks. It may have a session from a hook, or the start of one. */
export function missingFrom(history: HistoryEvent[], replayed: HistoryEvent[]): HistoryEvent[] {
  const keyOf = (entry: HistoryEvent): string =>
    "conversation" in entry
      ? `${entry.kind} ${entry.conversation} ${entry.signature}`
      : `${entry.kind} ${entry.session}`;
  const known = new Map(
    [...Map.groupBy(history, keyOf)].map(([key, { length }]) => [key, length]),
  );
  return replayed.filter((entry) => {
    const left = known.get(keyOf(entry)) ?? 0;
    known.set(keyOf(entry), left - 1);
    return left <= 0;
  });
}

/** The history without what 0.3.0 made of sessions whose transcripts have just been read again. */
export function withoutRetold(history: HistoryEvent[], replayed: HistoryEvent[]): HistoryEvent[] {
  const starts = new Set(ofKind(replayed, "started").map(({ session }) => session));
  return history.filter((entry) =>
    !("conversation" in entry) || entry.isAsTyped || !starts.has(entry.session)
  );
}
