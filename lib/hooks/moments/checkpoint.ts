import { type Delivery, takeCheckpoint } from "../../checkpoint/checkpoints.ts";
import { contextName } from "../../checkpoint/due.ts";
import { messageOf } from "../../support/errors.ts";
import { excerpt } from "../../support/text.ts";
import { fault, type HookContext } from "../hook.ts";
import { sessionState } from "../session_state.ts";

/** The checkpoint for a context that starts, and what the user should hear of one that cannot be read. */
export function checkpointFor(
  { event, project, record }: HookContext<"session">,
): { checkpoint?: Delivery; notice?: string } {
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
  return { checkpoint: isFirstTime ? checkpoint : undefined, notice };
}
