/** What `hardwon scan` does. */
import { statSync } from "node:fs";
import {
  conversationResolver,
  dismissedIds,
  errorId,
  type PastError,
  repeatedErrors,
} from "../history/errors.ts";
import type { HistoryEvent } from "../history/events.ts";
import { addToHistory, History, rewriteHistory, seenElsewhere } from "../history/file.ts";
import { type Purge, readPurges, withoutPurged, withoutPurgedWords } from "../history/purges.ts";
import type { Project } from "../project/project.ts";
import { lessonsAbout } from "../recall/for_hooks.ts";
import { messageOf } from "../support/errors.ts";
import { missingFrom, replay, withoutReplayedFailures } from "./replay.ts";
import { type SaidAgain, scanRemarks } from "./said.ts";
import type { Sequel, TypedLine } from "./sequel.ts";
import { findTranscripts, type Unread } from "./transcripts.ts";

export interface RepeatedError {
  id: string;
  signature: string;
  error: string;
  sessions: number;
  /** How many calls it has cost. */
  failures: number;
  first: number;
  last: number;
  /**
   * What was typed after the last failure that was followed by a passing run, or else after the
   * last failure.
   */
  sequel: Sequel;
  lessons: string[];
  isElsewhereToo: boolean;
}

export interface Scan {
  sessions: number;
  brokenLines: number;
  unread: Unread[];
  errors: RepeatedError[];
  said: SaidAgain[];
  dismissed: Set<string>;
  /** Why the history could not be filled. */
  historyError?: string;
}

/** A long fight with one red test says no more about an error than a few calls do. */
const COSTLIEST_SESSION = 3;
const MAX_LOOKED_UP = 200;

function costOf({ failures }: PastError): number {
  const bySession = Map.groupBy(failures, ({ conversation }) => conversation).values();
  return bySession.reduce((cost, { length }) => cost + Math.min(length, COSTLIEST_SESSION), 0);
}

function describe(
  project: Project,
  past: PastError,
  sequels: Sequel[],
  elsewhere: Set<string>,
  rank: number,
): RepeatedError {
  const { signature, sessions, failures, latest } = past;
  const { error, command } = latest;
  return {
    id: errorId(signature),
    signature,
    error,
    sessions,
    failures: failures.length,
    first: failures[0]?.time ?? latest.time,
    last: latest.time,
    sequel: sequels.findLast(({ passed }) => passed) ?? sequels.at(-1) ??
      { failed: { text: command }, steps: [] },
    lessons: rank < MAX_LOOKED_UP
      ? (lessonsAbout(project, signature, error)).map(({ id }) => id)
      : [],
    isElsewhereToo: elsewhere.has(signature),
  };
}

function withoutPurgedWordsIn({ failed, steps, passed }: Sequel, purges: Purge[]): Sequel {
  const masked = (line: TypedLine): TypedLine => ({
    ...line,
    text: withoutPurgedWords(line.text, purges),
  });
  return { failed: masked(failed), steps: steps.map(masked), passed: passed && masked(passed) };
}

export function scan(
  project: Project,
  { paths, since, keepsRemarks }: { paths: string[]; since: number; keepsRemarks: boolean },
  onProgress: (share: number) => void,
): Scan {
  const { root } = project;
  const found = findTranscripts(root, paths);
  const transcripts = found.transcripts.filter(({ file }) =>
    statSync(file).mtimeMs / 1000 >= since
  );
  const { entries, brokenLines, sequels } = replay(transcripts, since, onProgress);
  const recorded = History.of(root).all();
  const purges = readPurges(root);
  const named = conversationResolver([...recorded, ...entries, ...transcripts]);
  const history = withoutReplayedFailures(recorded, entries).map(named);
  const missing = missingFrom(history, withoutPurged(entries, purges).map(named));
  const all = [...history, ...missing].filter(({ kind, time }) =>
    time >= since || kind === "dismissed"
  ).sort((a, b) => a.time - b.time);
  const repeated = repeatedErrors(all)
    .sort((a, b) =>
      costOf(b) - costOf(a) || b.sessions - a.sessions || b.latest.time - a.latest.time
    );
  const elsewhere = seenElsewhere(root, repeated.map(({ signature }) => signature));
  const errors: RepeatedError[] = [];
  for (const [rank, past] of repeated.entries()) {
    const found = describe(project, past, sequels.get(past.signature) ?? [], elsewhere, rank);
    errors.push({ ...found, sequel: withoutPurgedWordsIn(found.sequel, purges) });
  }
  // The costliest last, since a session's start looks at the newest links.
  const links = errors.filter(({ lessons }, rank) =>
    lessons.some((id) => !repeated[rank]?.lessons.includes(id))
  )
    .map(({ signature, lessons }): HistoryEvent => ({
      kind: "linked",
      signature,
      lessons,
      isQuoted: true,
      session: "",
      time: Date.now() / 1000,
    }))
    .reverse();
  const sessions =
    new Set(all.filter(({ kind }) => kind === "started").map(({ session }) => session)).size;
  const scanned = {
    sessions: Math.max(sessions, ...errors.slice(0, 1).map((error) => error.sessions)),
    brokenLines,
    unread: found.unread,
    dismissed: dismissedIds(history),
    said: scanRemarks(project, transcripts, {
      since,
      dismissed: dismissedIds(history),
      keeps: keepsRemarks,
    }),
    errors,
  };
  try {
    addToHistory(root, [...missing, ...links]);
    // A session's start reads only the end of the file, so that must be the newest.
    if (missing.length > 0 || history.length < recorded.length) {
      rewriteHistory(root, (sorted) => withoutReplayedFailures(sorted, entries).map(named));
    }
    return scanned;
  } catch (error) {
    return { ...scanned, historyError: messageOf(error) };
  }
}

/** Hides items of a scan from now on. Throws unless each id is one of them, or is hidden already. */
export function dismiss({ root }: Project, { errors, said, dismissed }: Scan, ids: string[]): void {
  const unknown = ids.find((id) =>
    !dismissed.has(id) && ![...errors, ...said].some((item) => item.id === id)
  );
  if (unknown) throw new Error(`no item has the id "${unknown}". Take one from: hardwon scan`);
  addToHistory(
    root,
    ids.map((id) => ({ kind: "dismissed", id, session: "", time: Date.now() / 1000 })),
  );
}
