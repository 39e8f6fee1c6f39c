/** The hooks and their moments. Registrations and settings follow from these rows. */

/** What a hook can be called for. Each agent maps its own events to these. */
export type EventKind =
  | "session"
  | "prompt"
  | "file"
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
}

/** The moments at which `auto-recall` brings lessons back. Each has a file in `hooks/moments/`. */
export const MOMENTS = {
  session: { events: ["session"], slots: 10, length: 200, heading: "may bear on the current work" },
  prompt: { events: ["prompt"], slots: 3, length: 600, heading: "may bear on the request" },
  file: { events: ["file", "command"], slots: 3, length: 600, heading: "name this file" },
  failure: { events: ["command"], slots: 2, length: 600, heading: "may explain this failure" },
  subagent: { events: ["subagent"], slots: 5, length: 600, heading: "may bear on your task" },
} satisfies Record<string, MomentRow>;

export type Moment = keyof typeof MOMENTS;

/** The events of each hook. A hook is a binary of this name, compiled from `hooks/NAME.ts`. */
export const HOOKS = {
  "auto-recall": Object.values(MOMENTS).flatMap(({ events }): EventKind[] => events),
  "memory-capture": ["command"],
  "subagent-wrapup": ["subagentStop"],
  "teammate-idle-check": ["teammateIdle"],
  "knowledge-capture-nudge": ["prompt"],
} satisfies Record<string, EventKind[]>;

export type HookName = keyof typeof HOOKS;

export const HOOK_NAMES = Object.keys(HOOKS) as HookName[];
