/** The five hooks. Each is a binary of this name, compiled from `hooks/NAME.ts`. */
export const HOOK_NAMES = [
  "auto-recall",
  "memory-capture",
  "subagent-wrapup",
  "teammate-idle-check",
  "knowledge-capture-nudge",
] as const;

export type HookName = typeof HOOK_NAMES[number];

/** The moments at which `auto-recall` brings lessons back. */
export const MOMENTS = ["session", "prompt", "file", "failure", "subagent"] as const;

export type Moment = typeof MOMENTS[number];
