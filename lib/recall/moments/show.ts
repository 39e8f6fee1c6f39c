import type { Reply } from "../../agents/event.ts";
import { type Moment, MOMENTS } from "../../project/catalogue.ts";
import type { Match } from "../../search/rank/choose.ts";
import type { HookContext } from "../../session/hook.ts";
import { lessonNotice, renderLessons, sourceOf } from "../../session/render.ts";
import { sessionState } from "../../session/state.ts";
import type { Quota } from "../for_hooks.ts";

/** The list at the start is easily overlooked, so a failure brings its lessons again. */
export function quotaAt(moment: Moment, { event }: HookContext): Quota {
  const shown = sessionState("shown", event);
  const listed = sessionState("listed", event);
  return {
    slots: MOMENTS[moment].slots,
    wasShown: (id) => shown.has(id) || (moment !== "failure" && listed.has(id)),
  };
}

const LOGGED_WORDS = 8;

/** Drops the lessons that this context has seen, logs the rest, and words them for the model. */
export function showLessons(
  ctx: HookContext,
  moment: Moment,
  found: Match[],
  signature?: string,
): Reply {
  const mayBeMissed = moment === "session" ||
    (ctx.event.kind === "prompt" && ctx.event.mayDropReply);
  const seen = sessionState(mayBeMissed ? "listed" : "shown", ctx.event);
  const unseen = found.filter(({ lesson }) =>
    !sessionState("shown", ctx.event).has(lesson.id) && !seen.has(lesson.id)
  );
  if (unseen.length === 0) return {};
  const { heading, length, isInterruption } = MOMENTS[moment];
  const fresh = ctx.budget.take(unseen, (some) => renderLessons(some, length)).filter((
    { lesson },
  ) => seen.claimIfPossible(lesson.id));
  if (fresh.length === 0) return {};

  const ids = fresh.map(({ lesson }) => lesson.id);
  const words = [...new Set(fresh.flatMap(({ words }) => words))].slice(0, LOGGED_WORDS);

  const lessons = fresh.map(({ lesson }) => lesson);
  const title = words.length > 0 || moment === "failure"
    ? `${sourceOf(lessons)} that ${heading}`
    : "The newest lessons from this project";
  const context = `${title}:\n${renderLessons(fresh, length)}`;
  ctx.record({
    kind: "shown",
    moment,
    lessons: ids,
    signature,
    words: moment === "failure" || moment === "file" ? words : undefined,
    characters: context.length,
  });
  return { context, notice: isInterruption ? lessonNotice(ctx, "recalled", lessons) : undefined };
}
