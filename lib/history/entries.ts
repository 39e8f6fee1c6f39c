/** What the history holds. An error's line and a command are redacted, and no other output is kept. */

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
  fixed: {
    signature: string;
    conversation: string;
    failed: string;
    /** The command that passed. */
    command: string;
    change: string;
    /** What was run or edited in between. */
    steps?: string[];
    isAsTyped?: boolean;
    rule?: { pattern: string; unless?: string };
  };
  /** These lessons are about that error. */
  linked: { signature: string; lessons: string[] };
  asked: { signature: string };
  answered: { signature: string };
  shown: {
    moment: Moment | "always" | "trap";
    lessons: string[];
    signature?: string;
    /** It counts only once the session has run a command. */
    awaitsWork?: boolean;
  };
  /** A session that was warned of traps has run its first command. */
  worked: Record<never, never>;
  /** The user wants this item of `scan` no more. */
  dismissed: { id: string };
  stopped: { lessons: string[]; call: string; isFirm?: boolean };
  /** The context repeated a call that a reminder had stopped. */
  overridden: { call: string };
  nudged: Record<never, never>;
  /** A session was told that an earlier one had met the error. */
  told: { signature: string };
}

export type Kind = keyof Bodies;

export type Happened<K extends Kind = Kind> = {
  [Each in K]:
    & { kind: Each; /** What it added to the model's context. */ characters?: number }
    & Bodies[Each];
}[K];

export type HistoryEntry<K extends Kind = Kind> = Happened<K> & {
  /** Unix seconds, with a fraction. */
  time: number;
  session: string;
};

export function ofKind<K extends Kind>(entries: HistoryEntry[], kind: K): HistoryEntry<K>[] {
  return entries.filter((entry) => entry.kind === kind) as HistoryEntry<K>[];
}
