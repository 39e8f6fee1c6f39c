/** What the hooks would have written into the history, had they seen the transcripts' sessions. */

import { inSh } from "../command/shell_run.ts";
import { mayHaveFailed } from "../failure/quick.ts";
import { typedLine, withoutHome } from "../failure/quote.ts";
import { readFailures } from "../failure/read.ts";
import { type HistoryEvent, ofKind } from "../history/events.ts";
import { failedEntry } from "../history/failure_events.ts";
import { redact } from "../secrets/redact.ts";
import { distinctBy, sum } from "../support/lists.ts";
import { once } from "../support/once.ts";
import { isInside, relative } from "../support/paths.ts";
import { excerpt } from "../support/text.ts";
import { type Sequel, Sequels } from "./sequel.ts";
import type { Transcript } from "./transcripts.ts";

export interface Replayed {
  entries: HistoryEvent[];
  brokenLines: number;
  /** For each signature, what followed its failures, oldest first. */
  sequels: Map<string, Sequel[]>;
}

/** Copies a text, since a slice would keep the whole output that it came from in memory. */
function copyOf<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

export function replay(
  transcripts: Transcript[],
  since: number,
  onProgress: (share: number) => void,
): Replayed {
  const replayed: Replayed = { entries: [], brokenLines: 0, sequels: new Map() };
  const total = sum(transcripts.map(({ size }) => size));
  let done = 0;
  /** The conversation of each step that led to an entry. A fork repeats its steps. */
  const counted = new Map<string, string>();
  for (const transcript of transcripts) {
    const { file, reader, session, checkout } = transcript;
    let { conversation } = transcript;
    const contexts = new Map<string, Sequels>();
    reader.visitSteps(file, { onBroken: () => replayed.brokenLines++ }, (step) => {
      const { id, agentId } = step;
      const run = step.run && inSh(step.run);
      const time = step.time || transcript.time;
      if (time < since) return;
      const sequels = contexts.get(agentId) ?? new Sequels();
      contexts.set(agentId, sequels);
      if (!run) return sequels.afterEdit();
      const failures = mayHaveFailed(run) ? readFailures(run) : [];
      const typed = run.typed ?? run.command;
      const line = once(() => {
        const cwd = step.cwd || transcript.cwd;
        const folder = isInside(checkout, cwd)
          ? relative(checkout, cwd)
          : withoutHome(cwd, checkout);
        return copyOf({
          text: typedLine(typed, checkout),
          folder: excerpt(redact(folder), 80) || undefined,
        });
      });
      sequels.afterRun(run, failures.length > 0, line);
      if (failures.length === 0) return;
      conversation = counted.get(id) ?? conversation;
      if (counted.has(id)) return;
      counted.set(id, conversation);
      const branch = excerpt(step.branch || transcript.branch, 80);
      for (const failure of failures) {
        const entry = failedEntry(failure, typed, checkout);
        replayed.entries.push(copyOf({ ...entry, branch, conversation, session, time }));
        const earlier = replayed.sequels.get(failure.signature) ?? [];
        earlier.push(sequels.start(line(), failure));
        replayed.sequels.set(failure.signature, earlier);
      }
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

/**
 * Drops the failures that 0.3.0 recorded for sessions which were just replayed, since the replay
 * has them in full.
 */
export function withoutReplayedFailures(
  history: HistoryEvent[],
  replayed: HistoryEvent[],
): HistoryEvent[] {
  const starts = new Set(ofKind(replayed, "started").map(({ session }) => session));
  return history.filter((entry) =>
    !("conversation" in entry) || entry.isAsTyped || !starts.has(entry.session)
  );
}
