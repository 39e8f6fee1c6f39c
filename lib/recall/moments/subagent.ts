import type { Reply, Task } from "../../agents/event.ts";
import { beadInTask, howToRecord } from "../../beads/instructions.ts";
import { usableTracker } from "../../beads/presence.ts";
import { MOMENTS } from "../../project/catalogue.ts";
import { type HookContext, joinReplies } from "../../session/hook.ts";
import { sessionState } from "../../session/state.ts";
import { pause } from "../../support/time.ts";
import { recallForOpening, recallForTask } from "../for_hooks.ts";
import { MAX_TRAPS, warnOfTraps } from "../traps/warn.ts";
import { currentWork } from "./current_work.ts";
import { showLessons } from "./show.ts";

/** The calls that could have started the subagent. A single one is taken for its own. */
function possibleTasks({ event }: HookContext<"subagent">): Task[] {
  const started = sessionState("tasks", event);
  const tasks = (event.candidateTasks()).filter(({ id }) => !started.has(id));
  return tasks.length === 1 ? tasks.filter(({ id }) => started.claimIfPossible(id)) : tasks;
}

function lessonsFor(ctx: HookContext, text: string): Reply {
  const task = { text, bead: beadInTask(text) };
  return showLessons(
    ctx,
    "subagent",
    recallForTask(ctx.project, task, MOMENTS.subagent.slots),
  );
}

/** A transcript is written in batches, so a quick first call can come before it. */
const TASK_WAIT_MS = 400;

/** At a subagent's first tool call, its own transcript settles which task is its own. */
export function recallForOwnTask(ctx: HookContext): Reply {
  const unbriefed = sessionState("unbriefed", ctx.event);
  const deadline = Date.now() + (unbriefed.claim("waited") ? TASK_WAIT_MS : 0);
  let text: string | undefined;
  while ((text = ctx.event.ownTask?.()) === undefined && Date.now() < deadline) pause(10);
  if (text !== undefined) unbriefed.clear();
  return text && !ctx.settings.disabledMoments.includes("subagent") ? lessonsFor(ctx, text) : {};
}

function reminder(tracker: string | undefined, bead: string | undefined): Reply {
  const record = (tracker || bead) && howToRecord(tracker, bead);
  if (!record) return {};
  const command = record("LEARNED: <text>");
  return {
    context:
      `If you work on a bead, log what you learned before your final report: \`${command}\`, ` +
      'or "SKIP: <reason>" if there was nothing. Without a shell, put such a line in the report.',
  };
}

export async function briefSubagent(ctx: HookContext<"subagent">): Promise<Reply> {
  if (!sessionState("briefed", ctx.event).claimIfPossible("once")) return {};
  if (ctx.event.ownTask) sessionState("unbriefed", ctx.event).claimIfPossible("task");
  const [task, ...others] = possibleTasks(ctx);
  const slots = { traps: MAX_TRAPS, work: MOMENTS.subagent.slots };
  if (others.length > 0 || (task && !task.isOnlyNamed)) {
    const text = others.length > 0 ? undefined : task?.text;
    const { traps } = recallForOpening(ctx.project, undefined, slots);
    return joinReplies(
      warnOfTraps(ctx, traps),
      text ? lessonsFor(ctx, text) : {},
      reminder(usableTracker(ctx.project.root), text && beadInTask(text)),
    );
  }
  const { work, tracker } = await currentWork(ctx);
  if (task) work.inProgress.unshift({ id: task.id, title: task.text });
  const { traps, lessons } = recallForOpening(ctx.project, work, slots);
  return joinReplies(
    warnOfTraps(ctx, traps),
    showLessons(ctx, "subagent", lessons),
    reminder(tracker, undefined),
  );
}
