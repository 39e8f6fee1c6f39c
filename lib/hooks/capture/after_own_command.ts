import { claimCheckpoint } from "../../memory/checkpoint/checkpoints.ts";
import { copyLessonsSince } from "../../memory/safety.ts";
import { earliestStart } from "../../support/time.ts";
import type { HookContext } from "../hook.ts";

/** Finishes what a `hardwon` command could not: a hook runs outside the sandbox, and knows its context. */
export function afterOwnCommand({ event, project }: HookContext<"command">): void {
  const { command, durationMs } = event.run;
  const since = earliestStart(durationMs);
  if (/\bcheckpoint\b/.test(command)) claimCheckpoint(project, event, since * 1000);
  if (/\b(?:add|edit)\b/.test(command)) copyLessonsSince(project, since);
}
