/** What the history says about whether the lessons help. */

import { type PastError, pastErrors, repeatedErrors } from "../../history/errors.ts";
import { type HistoryEvent, ofKind } from "../../history/events.ts";
import { distinctBy } from "../../support/lists.ts";
import { isoDay } from "../../support/time.ts";

export type Counts = Record<string, number>;

export interface Outcomes {
  /** Calls that a reminder stopped: those that were then dropped, and those that were repeated. */
  heeded: number;
  overridden: number;
  /** Calls that an `ask` or a `deny` rule met. */
  held: number;
  /**
   * Errors for which a lesson was shown: those that stayed away in that session, and those that
   * came again.
   */
  passed: number;
  stayed: number;
  /** Each listing of a trap, by whether the session then had its error. */
  traps_avoided: number;
  traps_hit: number;
}

export interface Week {
  /** Its Monday. */
  week: string;
  sessions: number;
  repeats: number;
}

export interface Tally {
  sessions: number;
  /** By kind of event, and as `recalled:MOMENT` and `lesson:ID`. */
  counts: Counts;
  outcomes: Outcomes;
  /** For each lesson, how often it came and made no difference. */
  misses: Counts;
  weeks: Week[];
  /** The errors of two or more sessions, the most repeated first. */
  repeated: PastError[];
}

function mondayOf(time: number): string {
  const day = Math.floor(time / 86_400);
  return isoDay((day - (day + 3) % 7) * 86_400);
}

/** The first failure of each conversation that was not the first to have the error. */
function repeatsOf({ failures }: PastError): HistoryEvent<"failed">[] {
  return distinctBy(failures, ({ conversation }) => conversation).slice(1).filter(({ isGuess }) =>
    !isGuess
  );
}

function countsOf(entries: HistoryEvent[], repeats: HistoryEvent<"failed">[]): Counts {
  const counts: Counts = {};
  const add = (name: string, count = 1): void => void (counts[name] = (counts[name] ?? 0) + count);
  for (const entry of entries) {
    add("characters", entry.characters ?? 0);
    add(entry.kind);
    if (entry.kind === "saidAgain") add(entry.hasLesson ? "saidWithLesson" : "saidWithoutLesson");
    if (entry.kind === "counted") {
      for (const [name, count] of Object.entries(entry.counts)) add(name, count);
    }
    if (entry.kind === "shown") add(`recalled:${entry.moment}`, entry.lessons.length);
    if (entry.kind === "shown" || entry.kind === "stopped") {
      for (const id of entry.lessons) add(`lesson:${id}`);
    }
  }
  for (const { hasLesson } of repeats) {
    add(hasLesson ? "repeatsWithLesson" : "repeatsWithoutLesson");
  }
  return counts;
}

function outcomesOf(
  entries: HistoryEvent[],
  errors: PastError[],
): Pick<Tally, "outcomes" | "misses"> {
  const outcomes = {
    heeded: 0,
    overridden: 0,
    held: 0,
    passed: 0,
    stayed: 0,
    traps_avoided: 0,
    traps_hit: 0,
  };
  const misses: Counts = {};
  const note = (outcome: keyof Outcomes, missing: string[] = []): void => {
    outcomes[outcome]++;
    for (const id of missing) misses[id] = (misses[id] ?? 0) + 1;
  };
  const lessonsOf = new Map(errors.map(({ signature, lessons }) => [signature, lessons]));
  for (const session of Map.groupBy(entries, ({ session }) => session).values()) {
    const repeated = new Set(ofKind(session, "overridden").map(({ call }) => call));
    for (const { call, lessons, isFirm } of ofKind(session, "stopped")) {
      if (isFirm) note("held");
      else if (repeated.has(call)) note("overridden", lessons);
      else note("heeded");
    }
    const hit = new Set(
      ofKind(session, "failed").flatMap(({ signature }) => lessonsOf.get(signature) ?? []),
    );
    const shown = ofKind(session, "shown");
    const hasWorked = session.some(({ kind }) => kind === "worked" || kind === "failed");
    const warnings = shown.filter(({ moment, awaitsWork }) =>
      moment === "trap" && (hasWorked || !awaitsWork)
    );
    for (const id of new Set(warnings.flatMap(({ lessons }) => lessons))) {
      if (hit.has(id)) note("traps_hit", [id]);
      else note("traps_avoided");
    }
    for (const { signature, lessons, time } of shown.filter(({ signature }) => signature)) {
      const cameAgain = ofKind(session, "failed").some((failure) =>
        failure.signature === signature && failure.time > time
      );
      if (cameAgain) note("stayed", lessons);
      else note("passed");
    }
  }
  return { outcomes, misses };
}

/** Whether an error is a repeat is judged by the whole history, also where only part of it is counted. */
export function tally(all: HistoryEvent[], since: number): Tally {
  const isRecent = ({ time }: HistoryEvent): boolean => time >= since;
  const entries = all.filter(isRecent);
  const errors = pastErrors(all);
  const repeats = errors.flatMap(repeatsOf).filter(isRecent);
  const starts = distinctBy(
    entries.filter(({ session, kind }) => session && kind !== "logged" && kind !== "fault"),
    ({ session }) => session,
  );
  const weeks = [...Map.groupBy(starts, ({ time }) => mondayOf(time))].map(
    ([week, sessions]) => {
      const own = new Set(sessions.map(({ session }) => session));
      return {
        week,
        sessions: sessions.length,
        repeats: repeats.filter(({ session }) => own.has(session)).length,
      };
    },
  );
  return {
    sessions: starts.length,
    counts: countsOf(entries, repeats),
    ...outcomesOf(entries, errors),
    weeks,
    repeated: repeatedErrors(all).filter(({ latest }) => isRecent(latest)).sort((a, b) =>
      b.sessions - a.sessions
    ),
  };
}
