import { type EventKind, type HookName, HOOKS } from "../project/catalogue.ts";
import type { Agent } from "./agent.ts";

/** A backstop, above the longest waits for bd and for the store's lock together. */
export const TIMEOUT_SECONDS = 30;

export interface Registration {
  hook: HookName;
  event: string;
  matcher?: string;
}

/** One registration for each event of the agent that one of the hooks needs. */
export function registrationsFor(agent: Agent, hooks: readonly HookName[]): Registration[] {
  return hooks.filter((hook) => !agent.unusableHooks?.includes(hook)).flatMap((hook) => {
    const wanted = HOOKS[hook].flatMap((kind: EventKind) => agent.events[kind] ?? []);
    return [...Map.groupBy(wanted, ({ event }) => event)].map(([event, uses]) => {
      const matcher = [...new Set(uses.flatMap(({ matcher }) => matcher ?? []))].join("|");
      return { hook, event, matcher: matcher || undefined };
    });
  });
}
