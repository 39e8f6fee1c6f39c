/** The moments at which a context begins: a session's, and a subagent's. */

import { MAX_CONTEXT, type Reply, type Task } from "../agent/event.ts";
import { type Call, contextMarks, type HookCall, startAfresh } from "../agent/hook_call.ts";
import { listBeads, NoBeads, trackerAt } from "../beads/bd.ts";
import { beadInTask, howToRecord } from "../beads/instructions.ts";
import { installedTracker, usableTracker } from "../beads/presence.ts";
import { consumeCheckpoint, waitingCheckpoint } from "../memory/checkpoints.ts";
import { topicBranch } from "../project/git.ts";
import { distinct } from "../recall/choose.ts";
import { lessonsForWork, lessonsOfBead, type Work } from "../recall/current_work.ts";
import { type CheckpointView, renderCheckpoint } from "../recall/render.ts";
import { sessionMarks } from "../state/marks.ts";
import { messageOf } from "../support/errors.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { hardwonCommand } from "../support/programs.ts";
import { age, nowInSeconds } from "../support/time.ts";
import { lessonsForPrompt } from "./interruptions.ts";
import { present } from "./present.ts";

/** What the lessons may take of the context where a checkpoint needs room too. */
const ROOM_BESIDE_CHECKPOINT = 4000;

/** One failing part of a reply is logged, and must not cost the others. */
async function attempt<T>(call: Call, part: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await part();
  } catch (error) {
    call.log("fault", messageOf(error));
    return undefined;
  }
}

/** The work at hand, and the tracker's name unless it turned out to have no database here. */
async function currentWork(call: Call): Promise<{ work: Work; tracker?: string }> {
  const { root, checkout } = call.project;
  let tracker = installedTracker(root);
  const beads = await listBeads(trackerAt(root, call.settings.bdTimeoutMs), ["list"]).catch(
    (error: unknown) => {
      tracker = error instanceof NoBeads ? undefined : usableTracker(root);
      if (tracker) call.log("fault", messageOf(error));
      return [];
    },
  );
  const work = {
    inProgress: beads.filter(({ status }) => status === "in_progress"),
    open: beads.filter(({ status }) => status === "open"),
    branch: await topicBranch(checkout),
  };
  return { work, tracker };
}

/** The checkpoint, unless it is the lead's or this context has had it. A headless run leaves it. */
async function checkpointFor(
  { event, project }: HookCall<"session">,
): Promise<CheckpointView | undefined> {
  if (event.isTeammate) return undefined;
  const checkpoint = await waitingCheckpoint(project);
  if (!checkpoint) return undefined;
  const shown = contextMarks(event).under("shown");
  const keptAt = event.isHeadless()
    ? shown.claimIfPossible(`checkpoint-${fingerprint(checkpoint.text)}`) && checkpoint.path
    : consumeCheckpoint(project, checkpoint);
  if (!keptAt || checkpoint.text.trim() === "") return undefined;
  return { text: checkpoint.text, age: age(checkpoint.ts, nowInSeconds()), keptAt };
}

function usageLine(tracker: string | undefined): string {
  const record = howToRecord(tracker), hardwon = hardwonCommand();
  return [
    record && `Record what you learn with \`${record("LEARNED: <text>")}\`.`,
    hardwon && `Search past lessons with \`${hardwon} recall "<words>"\`.`,
  ].filter(Boolean).join(" ");
}

export async function recallAtSessionStart(call: HookCall<"session">): Promise<Reply> {
  if (call.event.isFreshContext) await attempt(call, () => startAfresh(call.event));
  const wantsLessons = !call.settings.disabledMoments.includes("session");
  const current = wantsLessons ? await currentWork(call) : undefined;
  const checkpoint = await attempt(call, () => checkpointFor(call));
  const usage = current ? usageLine(current.tracker) : "";
  const lessons = current && await attempt(call, () =>
    present(call, {
      moment: "session",
      title: "Lessons from this project that may bear on the current work:",
      room: checkpoint ? ROOM_BESIDE_CHECKPOINT : MAX_CONTEXT - 2 * usage.length - 200,
      find: (index) => lessonsForWork(index, current.work, 10),
    }));
  const rest = [lessons, usage].filter(Boolean).join("\n\n");
  const recovered = checkpoint && renderCheckpoint(checkpoint, MAX_CONTEXT - rest.length - 2);
  return { context: [recovered, rest].filter(Boolean).join("\n\n") };
}

/** The subagent's task, unless more than one call could have started it. */
async function ownTask({ event }: HookCall<"subagentStart">): Promise<Task | undefined> {
  const started = sessionMarks(event.sessionId).under("tasks");
  const [task, ...others] = (await event.candidateTasks()).filter(({ id }) => !started.has(id));
  return task && others.length === 0 && started.claimIfPossible(task.id) ? task : undefined;
}

export async function recallForSubagent(call: HookCall<"subagentStart">): Promise<Reply> {
  if (!contextMarks(call.event).claimIfPossible("briefed")) return {};
  const task = await ownTask(call), bead = beadInTask(task?.text ?? "");
  const current = !task || task.isOnlyNamed ? await currentWork(call) : undefined;
  if (current && task) current.work.inProgress.unshift({ id: task.id, title: task.text });
  const lessons = await present(call, {
    moment: "subagent",
    title: "Lessons from this project that may bear on your task:",
    async find(index) {
      if (current) return await lessonsForWork(index, current.work, 5);
      const own = bead ? lessonsOfBead(index, bead, 3) : [];
      return distinct([...own, ...await lessonsForPrompt(index, task?.text ?? "")]).slice(0, 5);
    },
  });
  const tracker = current ? current.tracker : usableTracker(call.project.root);
  const record = tracker || bead ? howToRecord(tracker, bead) : undefined;
  const reminder = record &&
    `If you work on a bead, log what you learned before your final report: \`${
        record("LEARNED: <text>")
      }\`, ` +
      'or "SKIP: <reason>" if there was nothing.';
  return { context: [lessons, reminder].filter(Boolean).join("\n\n") };
}
