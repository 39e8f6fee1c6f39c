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
  };
  fixed: {
    signature: string;
    conversation: string;
    failed: string;
    /** The command that passed. */
    command: string;
    change: string;
    /** The commands show what the fix was, unlike an edit or another try. */
    isTelling?: boolean;
    rule?: { pattern: string; unless?: string };
  };
  /** These lessons are about that error. */
  linked: { signature: string; lessons: string[] };
  asked: { signature: string };
  answered: { signature: string };
  shown: { moment: Moment | "always" | "trap"; lessons: string[]; signature?: string };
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
