/** Refuses a call that a rule is about, until the model has read the lesson and insists. */

import type { Reply } from "../../agents/event.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import { describeRule, type Rule, ruleKey } from "../../lesson/rules.ts";
import type { RuledLesson } from "../../store/ruled_lessons.ts";
import { fingerprint } from "../../support/fingerprint.ts";
import type { HookContext } from "../hook.ts";
import { lessonNotice, renderLessons } from "../render.ts";
import { endFreshStart, hasReadWhole, sessionState } from "../session_state.ts";

const MAX_REFUSALS = 10;
const ROOM_FOR_LESSONS = 8000;
const NOTES_LENGTH = 70;
const LONGEST_LESSON = 1500;
const SHORTEST_LESSON = 80;
const MOST_LESSONS = Math.floor(ROOM_FOR_LESSONS / (SHORTEST_LESSON + NOTES_LENGTH));

function markName(lesson: Lesson, rule: Rule): string {
  return `${lesson.id}-${fingerprint(ruleKey(rule))}`;
}

/** The rules that still stop this command. One that has refused it before rests from now on. */
function stillStopping(
  { event }: HookContext,
  ruled: RuledLesson[],
  command: string,
): RuledLesson[] {
  const resting = sessionState("resting", event);
  const call = fingerprint(command.trim().replace(/\s+/g, " "));
  const delivery = event.deliveryId || crypto.randomUUID();
  return ruled.filter(({ lesson, rules }) =>
    rules.map((rule) => markName(lesson, rule)).filter((name) => {
      if (resting.has(name)) return false;
      const deliveries = sessionState("refusals", event).under(name).under(call);
      const isRepeat = !deliveries.has(delivery) && deliveries.names().length > 0;
      if (isRepeat) resting.claim(name);
      else deliveries.claim(delivery);
      return !isRepeat;
    }).length > 0
  );
}

function unseen({ event }: HookContext, ruled: RuledLesson[]): RuledLesson[] {
  return ruled.filter(({ lesson }) =>
    !hasReadWhole(event, lesson.id) && sessionState("shown", event).claim(lesson.id)
  );
}

function reasonFor(ruled: RuledLesson[]): string {
  const lessons = ruled.slice(0, MOST_LESSONS).map(({ lesson }) => ({ lesson, words: [] }));
  const leftOut = ruled.length - lessons.length;
  const length = Math.floor(ROOM_FOR_LESSONS / lessons.length) - NOTES_LENGTH;
  return [
    "This call was not run: a lesson of this project is about it. If it is still right, repeat the same call and it will pass.",
    renderLessons(lessons, Math.min(LONGEST_LESSON, Math.max(SHORTEST_LESSON, length))),
    ...leftOut > 0 ? [`${leftOut} more did not fit. See: hardwon rules`] : [],
  ].join("\n");
}

export function refuseCall(ctx: HookContext<"beforeCall">, matching: RuledLesson[]): Reply {
  const { event } = ctx;
  endFreshStart(event);
  const refusals = sessionState("refusals", event);
  if (
    refusals.under("count").has(String(MAX_REFUSALS)) &&
    !refusals.under("calls").has(event.deliveryId)
  ) {
    if (!refusals.claim("capped")) return {};
    return {
      notice:
        `hardwon: rules have stopped ${MAX_REFUSALS} calls in this context, which is the limit. They stop no more in it.`,
    };
  }
  const ruled = event.command === undefined
    ? unseen(ctx, matching)
    : stillStopping(ctx, matching, event.command);
  if (ruled.length === 0) return {};
  const block = reasonFor(ruled);
  if (event.deliveryId && !refusals.under("calls").claim(event.deliveryId)) return { block };
  if (refusals.under("count").takeTurn(MAX_REFUSALS) === 0) return {};

  const lessons = ruled.map(({ lesson }) => lesson);
  for (const { id } of lessons) sessionState("shown", event).claim(id);
  const rules = ruled.flatMap(({ rules }) => rules).map(describeRule);
  ctx.log(
    "blocked",
    `a call, by rule: ${lessons.map(({ id }) => id).join(" ")} on: ${rules.join(" ")}`,
  );
  ctx.record({
    kind: "stopped",
    call: "",
    characters: block.length,
    lessons: lessons.map(({ id }) => id),
  });
  return { block, notice: lessonNotice(ctx, "stopped a call", lessons) };
}
