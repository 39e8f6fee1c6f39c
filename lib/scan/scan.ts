/** What `hardwon scan` does. */
import { statSync } from "node:fs";
import type { HistoryEntry } from "../history/entries.ts";
import { oneConversationBy, type PastError, pastErrors } from "../history/errors.ts";
import { addToHistory, openHistory, rewriteHistory, seenElsewhere } from "../history/file.ts";
import { readPurges, withoutPurged } from "../history/purges.ts";
import { lessonsAbout } from "../memory/recall.ts";
import type { Project } from "../project/project.ts";
import { messageOf } from "../support/errors.ts";
import { findTranscripts, type Unread } from "./find.ts";
import { missingFrom, replay } from "./replay.ts";

export interface RepeatedError {
  signature: string;
  error: string;
  sessions: number;
  /** How many calls it has cost. */
  failures: number;
  last: number;
  command: string;
  fix?: HistoryEntry<"fixed">;
  lessons: string[];
  isElsewhereToo: boolean;
}

export interface Scan {
  sessions: number;
  brokenLines: number;
  unread: Unread[];
  errors: RepeatedError[];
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

/** The fix that most sessions found, of those that tell most. Of equals, the latest. */
function bestFix({ fixes }: PastError): HistoryEntry<"fixed"> | undefined {
  const kinds = [...Map.groupBy(fixes, ({ change }) => change).values()];
  const worth = (same: HistoryEntry<"fixed">[]): number =>
    same.length * (same[0]?.isTelling ? 1000 : 1);
  return kinds.sort((a, b) => worth(a) - worth(b)).at(-1)?.at(-1);
}

async function describe(
  project: Project,
  past: PastError,
  elsewhere: Set<string>,
  rank: number,
): Promise<RepeatedError> {
  const { signature, sessions, failures, latest } = past;
  const fix = bestFix(past);
  const { error, command } =
    failures.findLast(({ conversation }) => conversation === fix?.conversation) ?? latest;
  return {
    signature,
    error,
    sessions,
    failures: failures.length,
    last: latest.time,
    command: fix?.failed ?? command,
    fix,
    lessons: rank < MAX_LOOKED_UP
      ? (await lessonsAbout(project, signature, error)).map(({ id }) => id)
      : [],
    isElsewhereToo: elsewhere.has(signature),
  };
}

export async function scan(
  project: Project,
  { paths, since }: { paths: string[]; since: number },
  onProgress: (share: number) => void,
): Promise<Scan> {
  const { root } = project;
  const found = findTranscripts(root, paths);
  const transcripts = found.transcripts.filter(({ file }) =>
    statSync(file).mtimeMs / 1000 >= since
  );
  const { entries, brokenLines } = replay(transcripts, since, onProgress);
  const recorded = openHistory(root)();
  const named = oneConversationBy([...recorded, ...entries, ...transcripts]);
  const history = recorded.map(named);
  const missing = missingFrom(history, withoutPurged(entries, readPurges()).map(named));
  const all = [...history, ...missing].filter(({ time }) => time >= since).sort((a, b) =>
    a.time - b.time
  );
  const repeated = pastErrors(all).filter(({ sessions, latest }) => sessions > 1 && !latest.isGuess)
    .sort((a, b) =>
      costOf(b) - costOf(a) || b.sessions - a.sessions || b.latest.time - a.latest.time
    );
  const elsewhere = seenElsewhere(root, repeated.map(({ signature }) => signature));
  const errors: RepeatedError[] = [];
  for (const [rank, past] of repeated.entries()) {
    errors.push(await describe(project, past, elsewhere, rank));
  }
  // The costliest last, since a session's start looks at the newest links.
  const links = errors.filter(({ lessons }, rank) =>
    lessons.some((id) => !repeated[rank]?.lessons.includes(id))
  )
    .map(({ signature, lessons }): HistoryEntry => ({
      kind: "linked",
      signature,
      lessons,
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
    errors,
  };
  try {
    addToHistory(root, [...missing, ...links]);
    // A session's start reads only the end of the file, so that must be the newest.
    if (missing.length > 0) rewriteHistory(root, (sorted) => sorted.map(named));
    return scanned;
  } catch (error) {
    return { ...scanned, historyError: messageOf(error) };
  }
}
