import type { Reply } from "../agents/event.ts";
import { redact } from "../secrets/redact.ts";
import type { ContextBudget } from "../session/context_budget.ts";
import { fault, type HookContext } from "../session/hook.ts";
import { sessionState } from "../session/state.ts";
import { untrusted } from "../session/untrusted.ts";
import { messageOf } from "../support/errors.ts";
import { excerpt, head, printable } from "../support/text.ts";
import { age, nowInSeconds } from "../support/time.ts";
import { type Delivery, takeCheckpoint } from "./checkpoints.ts";
import { contextName } from "./due.ts";

/** The checkpoint in a wrapper, within a size. Where it is cut, the file with the rest is named. */
function renderCheckpoint(
  { text, time, keptAt }: Delivery,
  { left, sizeOf }: ContextBudget,
): string {
  const title = `Checkpoint of earlier work, written ${age(time / 1000, nowInSeconds())}:\n`;
  let body = redact(printable(head(text, 2 * left))).trim();
  const frame = sizeOf(title + untrusted(""));
  if (text.length <= 2 * left && frame + sizeOf(body) <= left) return title + untrusted(body);
  const pointer = `\nThe checkpoint is cut here. All of it is in ${keptAt}`;
  const forBody = Math.max(0, left - frame - sizeOf(pointer));
  while (sizeOf(body) > forBody) {
    body = head(body, Math.floor(body.length * forBody / sizeOf(body)));
  }
  return title + untrusted(body) + pointer;
}

/** Gives a context that starts its checkpoint. That takes all the space that the lessons have left, so it runs after them. */
export function deliverCheckpoint(
  { event, project, record, budget }: HookContext<"session">,
): Reply {
  if (event.isTeammate) return {};
  let notice: string | undefined;
  const context = {
    name: contextName(event),
    isSubagent: event.agentId !== "",
    start: event.start,
  };
  const checkpoint = takeCheckpoint(project, context, {
    peeks: event.isHeadless,
    onUnreadable(error): void {
      record(fault(error));
      notice = `hardwon: the checkpoint was left in place: ${excerpt(messageOf(error), 300)}`;
    },
  });
  const isFirstTime = checkpoint?.text.trim() &&
    sessionState("shown", event).claimIfPossible(
      `checkpoint ${checkpoint.keptAt} ${checkpoint.time}`,
    );
  return {
    preface: checkpoint && isFirstTime ? renderCheckpoint(checkpoint, budget) : undefined,
    notice,
  };
}
