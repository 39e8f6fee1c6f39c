import type { Reply, Task } from "../../agents/event.ts";
import { beadInTask, howToRecord } from "../../beads/instructions.ts";
import { usableTracker } from "../../beads/presence.ts";
import { recallForTask, recallForWork } from "../../memory/recall.ts";
import { MOMENTS } from "../../project/catalogue.ts";
import { type HookCall, joinReplies } from "../call.ts";
import { marks } from "../marks.ts";
import { currentWork } from "./current_work.ts";
import { present } from "./present.ts";

/** The subagent's task, unless more than one call could have started it. */
async function ownTask({ event }: HookCall<"subagent">): Promise<Task | undefined> {
  const started = marks("tasks", event);
  const [task, ...others] = (await event.candidateTasks()).filter(({ id }) => !started.has(id));
  return task && others.length === 0 && started.claimIfPossible(task.id) ? task : undefined;
}

function reminder(tracker: string | undefined, bead: string | undefined): Reply {
  const record = (tracker || bead) && howToRecord(tracker, bead);
  if (!record) return {};
  const command = record("LEARNED: <text>");
  return {
    context:
      `If you work on a bead, log what you learned before your final report: \`${command}\`, ` +
      'or "SKIP: <reason>" if there was nothing.',
  };
}

export async function recall(call: HookCall<"subagent">): Promise<Reply> {
  if (!marks("briefed", call.event).claimIfPossible("once")) return {};
  const { slots } = MOMENTS.subagent;
  const task = await ownTask(call);
  if (task && !task.isOnlyNamed) {
    const bead = beadInTask(task.text);
    const lessons = await recallForTask(call.project, { text: task.text, bead }, slots);
    return joinReplies(
      await present(call, "subagent", lessons),
      reminder(usableTracker(call.project.root), bead),
    );
  }
  const { work, tracker } = await currentWork(call);
  if (task) work.inProgress.unshift({ id: task.id, title: task.text });
  const { lessons } = await recallForWork(call.project, work, slots);
  return joinReplies(await present(call, "subagent", lessons), reminder(tracker, undefined));
}
