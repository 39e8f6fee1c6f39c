import type { Reply } from "../../agents/event.ts";
import { claimCheckpoint } from "../../checkpoint/checkpoints.ts";
import { journalLessonsSince } from "../../write/change.ts";
import { earliestStart } from "../../support/time.ts";
import type { HookContext } from "../hook.ts";
import { reportRuleChanges } from "../calls/guard.ts";

/** Finishes what a `hardwon` command could not: a hook runs outside the sandbox, and knows its context. */
export function afterOwnCommand(ctx: HookContext<"command">): Promise<Reply> {
  const { event, project } = ctx;
  const { command, durationMs } = event.run;
  const since = earliestStart(durationMs);
  if (/\bcheckpoint\b/.test(command)) claimCheckpoint(project, event, since * 1000);
  if (/\b(?:add|edit)\b/.test(command)) journalLessonsSince(project, since);
  return reportRuleChanges(ctx);
}
