import type { HookName } from "../hook_names.ts";
import type { Agent, Trigger } from "./agent.ts";

/** When each hook runs. Install, doctor and the plugin all derive their entries from this. */
const HOOK_TRIGGERS: Record<HookName, Trigger[]> = {
  "auto-recall": ["session", "prompt", "file", "shellPassed", "shellFailed", "subagentStart"],
  "memory-capture": ["shellPassed", "shellFailed"],
  "subagent-wrapup": ["subagentStop"],
  "teammate-idle-check": ["teammateIdle"],
  "knowledge-capture-nudge": ["prompt"],
};

/** A backstop, above the longest waits for bd and for the store's lock together. */
export const TIMEOUT_SECONDS = 30;

export interface Registration {
  hook: HookName;
  event: string;
  matcher?: string;
}

/** One registration for each event of the agent that one of the hooks needs. */
export function registrationsFor(agent: Agent, hooks: readonly HookName[]): Registration[] {
  return hooks.flatMap((hook) => {
    const wanted = HOOK_TRIGGERS[hook].flatMap((trigger) => agent.triggers[trigger] ?? []);
    return [...Map.groupBy(wanted, ({ event }) => event)].map(([event, triggers]) => {
      const matcher = [...new Set(triggers.flatMap(({ matcher }) => matcher ?? []))].join("|");
      return { hook, event, matcher: matcher || undefined };
    });
  });
}
