import type { Reply, Task } from "../../agents/event.ts";
import { beadInTask, howToRecord } from "../../beads/instructions.ts";
import { usableTracker } from "../../beads/presence.ts";
import { recallForTask, recallForWork } from "../../memory/recall.ts";
import { MOMENTS } from "../../project/catalogue.ts";
import { pause } from "../../support/time.ts";
import { type Call, type HookCall, joinReplies } from "../call.ts";
import { marks } from "../marks.ts";
import { currentWork } from "./current_work.ts";
import { present } from "./present.ts";

/** The calls that could have started the subagent. A single one is taken for its own. */
async function possibleTasks({ event }: HookCall<"subagent">): Promise<Task[]> {
  const started = marks("tasks", event);
  const tasks = (await event.candidateTasks()).filter(({ id }) => !started.has(id));
  return tasks.length === 1 ? tasks.filter(({ id }) => started.claimIfPossible(id)) : tasks;
}

async function lessonsFor(call: Call, text: string): Promise<Reply> {
  const task = { text, bead: beadInTask(text) };
  return await present(
    call,
    "subagent",
    await recallForTask(call.project, task, MOMENTS.subagent.slots),
  );
}

/** A transcript is written in batches, so a quick first call can come before it. */
const TASK_WAIT_MS = 400;

/** At a subagent's first tool call, its own transcript settles which task is its own. */
export async function recallForOwnTask(call: Call): Promise<Reply> {
  const unbriefed = marks("unbriefed", call.event);
  const deadline = Date.now() + (unbriefed.claim("waited") ? TASK_WAIT_MS : 0);
  let text: string | undefined;
  while ((text = call.event.ownTask?.()) === undefined && Date.now() < deadline) pause(10);
  if (text !== undefined) unbriefed.clear();
  return text && !call.settings.disabledMoments.includes("subagent")
    ? await lessonsFor(call, text)
    : {};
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

export async function recall(call: HookCall<"subagent">): Promise<Reply> {
  if (!marks("briefed", call.event).claimIfPossible("once")) return {};
  if (call.event.ownTask) marks("unbriefed", call.event).claimIfPossible("task");
  const [task, ...others] = await possibleTasks(call);
  if (others.length > 0) return reminder(usableTracker(call.project.root), undefined);
  if (task && !task.isOnlyNamed) {
    return joinReplies(
      await lessonsFor(call, task.text),
      reminder(usableTracker(call.project.root), beadInTask(task.text)),
    );
  }
  const { work, tracker } = await currentWork(call);
  if (task) work.inProgress.unshift({ id: task.id, title: task.text });
  const { lessons } = await recallForWork(call.project, work, MOMENTS.subagent.slots);
  return joinReplies(await present(call, "subagent", lessons), reminder(tracker, undefined));
}
