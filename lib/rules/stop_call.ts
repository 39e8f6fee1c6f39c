/** Applies the decision about a call that rules are about. */

import type { Reply } from "../agents/event.ts";
import type { Flags } from "../project/state/flags.ts";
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

/** Where the agent does not say which calls were sent together, a model needs this long for a reply. */
const READING_MS = 2000;

/** Whether the model can have read a reminder's first stop before it sent this call. */
function wasHeard(
  event: HookContext<"beforeCall">["event"],
  stopped: Flags,
  delivery: string,
): boolean {
  const [first] = stopped.names().flatMap((call) =>
    stopped.under(call).names().map((id) => ({ id, age: stopped.under(call).ageOf(id) }))
  ).sort((a, b) => b.age - a.age);
  if (!first || first.id === delivery) return false;
  return event.isInLaterReplyThan?.(first.id) ?? first.age > READING_MS;
}

function stateOf(
  { event }: HookContext<"beforeCall">,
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
  const overridden = new Set(sessionState("overridden", event).names());
  const heard = sessionState("heard", event);
  const isHeard = (name: string): boolean => {
    if (!heard.has(name) && wasHeard(event, stops.under(name), delivery)) {
      heard.claimIfPossible(name);
    }
    return heard.has(name);
  };
  const awake = hits.map(nameOf).filter((name) => !overridden.has(name));
  return {
    stopping: new Set(stops.names()),
    repeated: new Set(awake.filter(isRepeat)),
    heard: new Set(awake.filter((name) => !isRepeat(name) && isHeard(name))),
    overridden,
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
