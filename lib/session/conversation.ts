import type { Origin } from "../agents/event.ts";
import type { SessionIds } from "../history/errors.ts";
import { History } from "../history/file.ts";
import { asString } from "../support/json.ts";
import { sessionState } from "./state.ts";

/** A fork is a new session of the same conversation. */
export function conversationOf(event: Origin): SessionIds {
  const forkedFrom = asString(sessionState("fork", event).read("of").conversation);
  return {
    session: event.sessionId,
    conversation: event.conversation?.() || forkedFrom || event.sessionId,
    forkedFrom,
  };
}

/**
 * Where the transcript is not written yet, a resumed session is assumed to continue the latest
 * conversation.
 */
export function noteResumption(event: Origin, root: string): void {
  if (event.conversation?.()) return;
  const history = History.of(root);
  if (history.about([event.sessionId]).length > 0) return;
  const last = history.latest(["failed", "started"], 1).at(-1);
  if (last?.kind === "failed") {
    sessionState("fork", event).write("of", { conversation: last.conversation });
  }
}
