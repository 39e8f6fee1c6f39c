/** What the hooks remember within a session. */

import type { Origin } from "../agents/event.ts";
import { Flags } from "../project/state/flags.ts";
import { join } from "../support/paths.ts";
import { stateFolder } from "../support/user_folders.ts";

interface StateRow {
  /** A context is the main conversation's window, or a subagent's. */
  scope: "session" | "context";
  isResetByCompaction?: boolean;
}

const SESSION_STATE = {
  /** The lessons that the model has in full. */
  shown: { scope: "context", isResetByCompaction: true },
  /** The lessons of the list at the start, which may have been shortened. */
  listed: { scope: "context", isResetByCompaction: true },
  /** The calls that each reminder has stopped. */
  stops: { scope: "context", isResetByCompaction: true },
  /** The reminders that the model has had a chance to read. */
  heard: { scope: "context", isResetByCompaction: true },
  /** The reminders that let calls pass, since a stopped one was repeated. */
  overridden: { scope: "context", isResetByCompaction: true },

  /** The context was warned of traps, and has run no command since. */
  warned: { scope: "session" },
  /** The conversation that the session goes on with. */
  fork: { scope: "session" },
  /** Compaction has just reset the flags. */
  afresh: { scope: "context" },
  /** A subagent has had its lessons. */
  briefed: { scope: "context" },
  /** A subagent's own task is yet to be read, at its next tool call. */
  unbriefed: { scope: "context" },
  /** How often the subagent gate has blocked. */
  blocks: { scope: "context" },
  /** The prompts and calls that were answered. */
  delivered: { scope: "session" },
  /** The calls whose subagent has started. */
  tasks: { scope: "session" },
  /** What the model was asked to record a lesson about. */
  asked: { scope: "session" },
  /** The model was asked about a remark, or has read a scan, and the lessons that it then recorded. */
  remarks: { scope: "session" },
  /** The beads that each teammate has taken, and its blocks. */
  teammates: { scope: "session" },
  /** How often each hook has failed. */
  faults: { scope: "session" },
} satisfies Record<string, StateRow>;

type StateKind = keyof typeof SESSION_STATE;

export function sessionState(
  kind: StateKind,
  { sessionId, agentId }: Pick<Origin, "sessionId" | "agentId">,
): Flags {
  const session = new Flags(join(stateFolder(), "sessions")).under(sessionId);
  const context = agentId ? `agent-${agentId}` : "main";
  return (SESSION_STATE[kind].scope === "context" ? session.under(context) : session).under(kind);
}

/** False for the second copy of a hook that is registered twice. */
export function isFirstDelivery(event: Origin, purpose: string): boolean {
  return !event.deliveryId ||
    sessionState("delivered", event).claimIfPossible(`${purpose}-${event.deliveryId}`);
}

/** Two copies of a hook get one event within this time. */
const SAME_EVENT_MS = 5000;

/** Resets the flags of a context that compaction or a clear has emptied. */
export function resetContextFlags(event: Origin): void {
  const afresh = sessionState("afresh", event);
  // The second copy of a hook that is registered twice must not undo the first's work.
  if (afresh.has("now") && afresh.ageOf("now") > SAME_EVENT_MS) afresh.clear();
  if (!afresh.claim("now")) return;
  for (const [kind, row] of Object.entries<StateRow>(SESSION_STATE)) {
    if (row.isResetByCompaction) sessionState(kind as StateKind, event).clear();
  }
}

/** Work has gone on in the context, so the next fresh start is a new one however soon it comes. */
export function endFreshStart(event: Origin): void {
  const afresh = sessionState("afresh", event);
  try {
    if (afresh.exists()) afresh.clear();
  } catch { /* A state folder that is read-only must not cost the recall. */ }
}

/** True the first time on this machine, for what is said just once. */
export function isFirstTime(subject: string): boolean {
  return new Flags(join(stateFolder(), "told")).claimIfPossible(subject);
}
