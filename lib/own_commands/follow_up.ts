import type { Reply } from "../agents/event.ts";
import { claimCheckpoint } from "../checkpoint/checkpoints.ts";
import type { HookContext } from "../session/hook.ts";
import { lessonLine } from "../session/render.ts";
import { sessionState } from "../session/state.ts";
import { lessonsSince } from "../store/contents.ts";
import { storeOf, storesFor } from "../store/store.ts";
import { journalRecentLessons } from "../store/unshared.ts";
import { earliestStart } from "../support/time.ts";
import { reportRuleChanges } from "./guard.ts";

/**
 * Tells the user of a lesson made from their remark, since that puts private words into a shared
 * file.
 */
function reportLessons({ event, project }: HookContext<"command">, since: number): Reply {
  if (!sessionState("remarks", event).exists()) return {};
  const lessons = storesFor(project).flatMap((store) => lessonsSince(store, since))
    .filter(({ id }) => sessionState("remarks", event).claimIfPossible(id));
  const line = lessonLine("recorded a lesson", lessons);
  return {
    alert: line &&
      `${line}. To take it back: hardwon forget ${lessons.map(({ id }) => id).join(" ")}`,
  };
}

/** Finishes what a `hardwon` command could not: a hook runs outside the sandbox, and knows its context. */
export function followUp(ctx: HookContext<"command">): Reply {
  const { event, project } = ctx;
  const { command, durationMs } = event.run;
  const since = earliestStart(durationMs);
  const adds = /\b(?:add|edit)\b/.test(command);
  if (/\bcheckpoint\b/.test(command)) claimCheckpoint(project, event, since * 1000);
  if (/\bscan\b/.test(command)) sessionState("remarks", event).claimIfPossible("scanned");
  if (adds) journalRecentLessons(storeOf(project), since);
  const [rules, lessons] = [reportRuleChanges(ctx), adds ? reportLessons(ctx, since) : {}];
  return rules.alert ? rules : lessons;
}
