/** What the history holds. An error's line and a command are redacted, and no prompt or other output is kept. */

import type { Moment } from "../project/catalogue.ts";

interface Bodies {
  /** A conversation began, and was warned of these traps. */
  started: { traps: string[] };
  failed: {
    signature: string;
    /** The same for a session and its forks. */
    conversation: string;
    error: string;
    command: string;
    branch: string;
    /** No line was clearly the cause. */
    isGuess?: boolean;
    hasLesson?: boolean;
    /** Release 0.3.0 kept only the command that it blamed, in its own spelling. */
    isAsTyped?: boolean;
  };

  /** These lessons are about that error. */
  linked: {
    signature: string;
    lessons: string[];
    /** Absent from the links of releases before 0.5.0, which may be guesses. */
    isQuoted?: true;
  };
  asked: { signature: string };
  /** The agent saved a private note, and was offered to share it. */
  offered: Record<never, never>;
  captured: {
    lessons: string[];
    type: string;
    bead?: string;
    isRedacted?: boolean;
    isCut?: boolean;
  };
  answered: { signature: string };
  /** The user made a remark that an earlier session had too. */
  saidAgain: { hasLesson: boolean };
  /** The model was asked to record such a remark. */
  requested: { sessions: number };
  shown: {
    moment: Moment | "always" | "trap";
    lessons: string[];
    signature?: string;
    /** The warning counts in the statistics only once the session has run a command. */
    awaitsWork?: boolean;
    /** The error's words or the file's path by which the lessons were found. */
    words?: string[];
  };
  /** A session that was warned of traps has run its first command. */
  worked: Record<never, never>;
  /** The user wants this item of `scan` no more. */
  dismissed: { id: string };
  stopped: { lessons: string[]; call: string; isFirm?: boolean; rules?: string[] };
  /** An agent's change to a firm rule was put to the person. */
  guarded: Record<never, never>;
  keptSubagent: { bead: string; turn: number; turns: number };
  keptTeammate: { name: string; ready: number; turn: number; turns: number };
  ignored: { client: string };
  fault: { cause: string };
  /** A line of the log that releases up to 0.3.0 kept apart. */
  logged: { label: string; detail: string };
  /** The counts without dates that release 0.2.0 kept. */
  counted: { counts: Record<string, number> };
  /** The context repeated a call that a reminder had stopped. */
  overridden: { call: string };
  nudged: { turns?: number };
}

export type Kind = keyof Bodies;

export type NewEvent<K extends Kind = Kind> = {
  [Each in K]:
    & { kind: Each; /** What it added to the model's context. */ characters?: number }
    & Bodies[Each];
}[K];

export type HistoryEvent<K extends Kind = Kind> = NewEvent<K> & {
  /** Unix seconds, with a fraction. */
  time: number;
  session: string;
  /** Who acted, and in which checkout. Only what `hardwon log` shows has these. */
  hook?: string;
  project?: string;
};

export function ofKind<K extends Kind>(entries: HistoryEvent[], kind: K): HistoryEvent<K>[] {
  return entries.filter((entry) => entry.kind === kind) as HistoryEvent<K>[];
}

/** The frequent kinds that `hardwon log` does not show, and that are kept short. */
export const UNLOGGED: Kind[] = [
  "started",
  "worked",
  "failed",

  "linked",

  "overridden",
  "saidAgain",
];
