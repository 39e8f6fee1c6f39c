/** The hooks and their moments. Registrations and settings follow from these rows. */

/** What a hook can be called for. Each agent maps its own events to these. */
export type EventKind =
  | "session"
  | "compaction"
  | "prompt"
  | "read"
  | "edit"
  | "beforeCall"
  | "command"
  | "subagent"
  | "subagentStop"
  | "teammateIdle";

interface MomentRow {
  /** The events in which it can come. */
  events: EventKind[];
  /** The most lessons that it shows. */
  slots: number;
  /** The characters that it shows of each. */
  length: number;
  /** What the lessons are, in the line above them. */
  heading: string;
  /** It comes in the middle of work, so the user is told. */
  isInterruption: boolean;
}

/**
 * The moments at which `auto-recall` brings lessons back. Each has a file in `lib/recall/moments/`.
 */
export const MOMENTS = {
  session: {
    events: ["session"],
    slots: 10,
    length: 200,
    heading: "may bear on the current work",
    isInterruption: false,
  },
  prompt: {
    events: ["prompt"],
    slots: 3,
    length: 600,
    heading: "may bear on the request",
    isInterruption: true,
  },
  file: {
    events: ["read", "edit", "command"],
    slots: 3,
    length: 600,
    heading: "are about a file of this call",
    isInterruption: true,
  },
  failure: {
    events: ["command"],
    slots: 2,
    length: 600,
    heading: "may explain this failure",
    isInterruption: true,
  },
  subagent: {
    events: ["subagent"],
    slots: 5,
    length: 600,
    heading: "may bear on your task",
    isInterruption: false,
  },
} satisfies Record<string, MomentRow>;

export type Moment = keyof typeof MOMENTS;

/** The events of each hook. A hook is a binary of this name, compiled from `hooks/NAME.ts`. */
export const HOOKS = {
  "auto-recall": [
    ...Object.values(MOMENTS).flatMap(({ events }): EventKind[] => events),
    "beforeCall",
    "compaction",
  ],
  "memory-capture": ["command", "edit"],
  "subagent-wrapup": ["subagentStop"],
  "teammate-idle-check": ["teammateIdle"],
  "knowledge-capture-nudge": ["prompt"],
} satisfies Record<string, EventKind[]>;

export type HookName = keyof typeof HOOKS;

export const HOOK_NAMES = Object.keys(HOOKS) as HookName[];

export function isHookName(name: string): name is HookName {
  return Object.hasOwn(HOOKS, name);
}

/** The flag of a hook that is started from a project's committed settings. */
export const COMMITTED = "--committed";
