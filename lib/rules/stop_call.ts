/** Applies the decision about a call that rules are about. */

import type { Reply } from "../agents/event.ts";
import type { HookContext } from "../session/hook.ts";
import { lessonLine, lessonNotice } from "../session/render.ts";
import { isFirstDelivery, sessionState } from "../session/state.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { distinctBy } from "../support/lists.ts";
import { ruleTexts } from "./compare.ts";
import { type ContextState, decide, MAX_REMINDERS, nameOf } from "./decide.ts";
import type { RuleHit } from "./match.ts";
import { refusal, reminder } from "./refusal.ts";

function callName({ event }: HookContext<"beforeCall">): string {
  return fingerprint(event.command?.trim().replace(/\s+/g, " ") ?? JSON.stringify(event.changes));
}

function stateOf(
  { event }: HookContext,
  hits: RuleHit[],
  call: string,
  delivery: string,
): ContextState {
  const stops = sessionState("stops", event);
  const isRepeat = (name: string): boolean => {
    const deliveries = stops.under(name).under(call).names();
    // A hook that is registered twice gets each call twice.
    return deliveries.length > 0 && !stops.under(name).under(call).has(delivery);
  };
  return {
    stopping: new Set(stops.names()),
    repeated: new Set(hits.map(nameOf).filter(isRepeat)),
    overridden: new Set(sessionState("overridden", event).names()),
    read: new Set(
      hits.map(({ lesson }) => lesson.id).filter((id) => sessionState("shown", event).has(id)),
    ),
  };
}

export function stopCall(ctx: HookContext<"beforeCall">, matching: RuleHit[]): Reply {
  const { event } = ctx;

  const call = callName(ctx);
  const delivery = event.deliveryId || crypto.randomUUID();
  const { level, hits, overrides, isCapped } = decide(
    matching,
    stateOf(ctx, matching, call, delivery),
  );
  const inContext = `${event.agentId} ${call}`;

  const overridden = overrides.filter((hit) =>
    sessionState("overridden", event).claim(nameOf(hit))
  );
  if (overridden.length > 0) ctx.record({ kind: "overridden", call: inContext });
  if (isCapped && sessionState("overridden", event).claim("capped")) {
    return {
      notice:
        `hardwon: ${MAX_REMINDERS} reminders have stopped calls in this context, which is the limit. No other will.`,
    };
  }
  if (!level) return {};

  try {
    for (const hit of level === "remind" ? hits : []) {
      sessionState("stops", event).under(nameOf(hit)).under(call).claim(delivery);
    }
  } catch {
    // A stop that cannot be noted could never be overridden. A firm rule needs no state.
    return { context: reminder(hits) };
  }
  const reply = refusal(level, hits);
  if (!isFirstDelivery(event, `stop ${call}`)) return reply;
  const lessons = distinctBy(hits.map(({ lesson }) => lesson), ({ id }) => id);
  const ids = lessons.map(({ id }) => id);
  for (const id of ids) sessionState("shown", event).claimIfPossible(id);
  ctx.record({
    kind: "stopped",
    rules: ruleTexts(hits.map(({ rule }) => rule).slice(0, 5)),
    call: inContext,
    lessons: ids,
    isFirm: level !== "remind" || undefined,
    characters: reply.block.length,
  });
  return level === "remind"
    ? { ...reply, notice: lessonNotice(ctx, "stopped a call", lessons) }
    : { ...reply, alert: lessonLine(`stopped a call, by a rule of level ${level}`, lessons) };
}
