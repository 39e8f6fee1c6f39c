/** The two jobs that only keep a session's state. */

import { keepsMemory } from "../project/project.ts";
import type { HookContext } from "./hook.ts";
import { isFirstDelivery, resetContextFlags, sessionState } from "./state.ts";

/** After compaction or a clear, the model no longer has what it was shown. */
export function resetContext({ event, project }: HookContext<"session" | "compaction">): void {
  // Copilot can send a resumed session's prompt between the starts of two copies of this hook.
  const isSecondCopy = event.kind === "session" && event.isFreshContext &&
    event.start === "resumed" && !isFirstDelivery(event, "resume");
  if (isSecondCopy) return;
  if (event.kind === "compaction" || event.isFreshContext) resetContextFlags(event);
  // A subagent that was compacted needs the lessons of its task again.
  if (event.kind === "session" && event.agentId && keepsMemory(project.root)) {
    sessionState("unbriefed", event).claimIfPossible("task");
  }
}

/** A trap counts as avoided only by a session that has run something. */
export function noteWork({ event, record }: HookContext<"command">): void {
  sessionState("warned", event).clear();
  record({ kind: "worked" });
}
