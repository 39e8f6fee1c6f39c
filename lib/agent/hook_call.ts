import type { HookName } from "../hook_names.ts";
import type { Project } from "../project/project.ts";
import type { Settings } from "../project/settings.ts";
import type { ActivityKind } from "../state/activity.ts";
import { type Marks, sessionMarks } from "../state/marks.ts";
import type { EventKind, HookEvent, Origin, Reply } from "./event.ts";

/** One run of a hook: the event, and what every hook needs to act on it. */
export interface Call {
  event: Origin;
  project: Project;
  settings: Settings;
  log(kind: ActivityKind, detail: string): void;
}

export interface HookCall<Kind extends EventKind> extends Call {
  event: HookEvent<Kind>;
}

export interface Hook {
  name: HookName;
  /** What `--help` says that it does. */
  summary: string;
  /** Returning false ends the run before the project or the settings are read. */
  concerns?(event: HookEvent): boolean;
  on: { [Kind in EventKind]?: (call: HookCall<Kind>) => Reply | Promise<Reply> };
}

/** The marks of one context window: the main conversation's, or a subagent's. */
export function contextMarks({ sessionId, agentId }: Origin): Marks {
  return sessionMarks(sessionId).under(agentId ? `agent-${agentId}` : "main");
}

/** False for the second copy of a hook that is registered twice. */
export function isFirstDelivery(event: Origin, purpose: string): boolean {
  return !event.deliveryId ||
    sessionMarks(event.sessionId).under("delivered").claimIfPossible(
      `${purpose}-${event.deliveryId}`,
    );
}

/** After compaction or a clear, lessons may be shown again and failures are counted anew. */
export function startAfresh(event: Origin): void {
  const context = contextMarks(event);
  // The second copy of a hook that is registered twice must not undo the first's work.
  if (context.ageOf("afresh") > 5000) context.remove("afresh");
  if (context.claim("afresh")) { for (const name of ["shown", "failures"]) context.remove(name); }
}

/** Work has gone on in the context, so the next fresh start is a new one however soon it comes. */
export function endFreshStart(event: Origin): void {
  const context = contextMarks(event);
  try {
    if (context.has("afresh")) context.remove("afresh");
  } catch { /* A state folder that is read-only must not cost the recall. */ }
}
