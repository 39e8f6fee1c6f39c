import { type EventKind, HOOK_NAMES, type HookName, HOOKS } from "../project/catalogue.ts";
import type { Agent, NativeEvent } from "./agent.ts";

/** A backstop, above the longest waits for bd and for the store's lock together. */
export const TIMEOUT_SECONDS = 30;

export interface Registration {
  hooks: HookName[];
  event: string;
  matcher?: string;
}

/**
 * One registration for each event that a hook needs. Matchers include the tools of other agents
 * that read the same file.
 */
export function registrationsFor(
  agent: Agent,
  hooks: readonly HookName[],
  guests: Agent[] = [],
): Registration[] {
  const eventsFor = (kind: EventKind): NativeEvent[] => {
    const own = agent.events[kind] ?? [];
    const isNarrowed = ({ event }: NativeEvent): boolean =>
      own.some((use) => use.event === event && use.matcher);
    return [...own, ...guests.flatMap(({ events }) => events[kind] ?? []).filter(isNarrowed)];
  };
  const uses = HOOK_NAMES.filter((hook) =>
    hooks.includes(hook) && !agent.unusableHooks?.includes(hook)
  )
    .flatMap((hook) => HOOKS[hook].flatMap(eventsFor).map((use) => ({ hook, ...use })));
  return [...Map.groupBy(uses, ({ event }) => event)].map(([event, group]) => ({
    hooks: [...new Set(group.map(({ hook }) => hook))],
    event,
    matcher: [...new Set(group.flatMap(({ matcher }) => matcher?.split("|") ?? []))].join("|") ||
      undefined,
  }));
}
