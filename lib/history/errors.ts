/** What the history says about an error. */

import { type HistoryEvent, ofKind } from "./events.ts";

export interface PastError {
  signature: string;
  /** Oldest first. */
  failures: HistoryEvent<"failed">[];
  latest: HistoryEvent<"failed">;
  /** How many conversations have had it. */
  sessions: number;

  lessons: string[];
  timesAsked: number;
}

export interface SessionIds {
  session: string;
  conversation: string;
  /** The conversation that a fork was assumed to continue, before its transcript was written. */
  forkedFrom?: string;
}

/**
 * Gives all entries of a session one conversation: the first that the sources name. A hook that runs
 * before the transcript is written has only the session's own id for it.
 */
export function conversationResolver(
  sources: (HistoryEvent | SessionIds)[],
): (entry: HistoryEvent) => HistoryEvent {
  const named = new Map(
    sources.filter((source) => "conversation" in source).reverse()
      .filter(({ session, conversation }) => conversation !== session)
      .map(({ session, conversation }) => [session, conversation]),
  );
  return (entry) => {
    if (!("conversation" in entry)) return entry;
    const name = named.get(entry.session) ?? entry.conversation;
    // A fork may have recorded the session's id as its conversation, so that is mapped too.
    return { ...entry, conversation: named.get(name) ?? name };
  };
}

export function pastErrors(entries: HistoryEvent[]): PastError[] {
  const groups = Map.groupBy(
    entries.map(conversationResolver(entries)),
    (entry) => "signature" in entry ? entry.signature : undefined,
  );
  return [...groups].flatMap(([signature, own]) => {
    const failures = ofKind(own, "failed");
    const latest = failures.at(-1);
    if (!signature || !latest) return [];
    return {
      signature,
      failures,
      latest,
      sessions: new Set(failures.map(({ conversation }) => conversation)).size,

      lessons: [...new Set(ofKind(own, "linked").flatMap(({ lessons }) => lessons))],
      timesAsked: ofKind(own, "asked").length,
    };
  });
}

/** The last time that another conversation had the error. */
export function lastElsewhere(
  past: PastError | undefined,
  own: SessionIds,
): HistoryEvent<"failed"> | undefined {
  return past?.failures.findLast(({ session, conversation }) =>
    session !== own.session && session !== own.forkedFrom && conversation !== own.conversation
  );
}

/** The short id by which `scan` lists an error. */
export function errorId(signature: string): string {
  return signature.slice(-8);
}

export function dismissedIds(entries: HistoryEvent[]): Set<string> {
  return new Set(ofKind(entries, "dismissed").map(({ id }) => id));
}

/** The errors of two or more sessions, but for those that the user has dismissed. */
export function repeatedErrors(entries: HistoryEvent[]): PastError[] {
  const dismissed = dismissedIds(entries);
  return pastErrors(entries).filter(({ signature, sessions, latest }) =>
    sessions > 1 && !latest.isGuess && !dismissed.has(errorId(signature))
  );
}
