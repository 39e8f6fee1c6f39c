import { MAX_CONTEXT, type Reply } from "../../agents/event.ts";
import { howToRecord } from "../../beads/instructions.ts";
import { TEXT_PLACEHOLDER } from "../../lesson/prefixes.ts";
import { consumeCheckpoint, waitingCheckpoint } from "../../memory/checkpoints.ts";
import { recallForWork } from "../../memory/recall.ts";
import { MOMENTS } from "../../project/catalogue.ts";
import { fingerprint } from "../../support/fingerprint.ts";
import { hardwonCommand } from "../../support/programs.ts";
import { age, nowInSeconds } from "../../support/time.ts";
import { attempt, type Call, type HookCall, joinReplies } from "../call.ts";
import { marks, startAfresh } from "../marks.ts";
import { type CheckpointView, renderCheckpoint } from "../render.ts";
import { alwaysRules } from "../rules/always.ts";
import { currentWork } from "./current_work.ts";
import { present } from "./present.ts";

/** The checkpoint, unless it is the lead's or this context has had it. A headless run leaves it. */
async function checkpointFor(
  { event, project }: HookCall<"session">,
): Promise<CheckpointView | undefined> {
  if (event.isTeammate) return undefined;
  const checkpoint = await waitingCheckpoint(project);
  if (!checkpoint) return undefined;
  const shown = marks("shown", event);
  const keptAt = event.isHeadless()
    ? shown.claimIfPossible(`checkpoint-${fingerprint(checkpoint.text)}`) && checkpoint.path
    : consumeCheckpoint(project, checkpoint);
  if (!keptAt || checkpoint.text.trim() === "") return undefined;
  return { text: checkpoint.text, age: age(checkpoint.ts, nowInSeconds()), keptAt };
}

function usageLine(tracker: string | undefined): string {
  const record = howToRecord(tracker)?.(`LEARNED: ${TEXT_PLACEHOLDER}`);
  const hardwon = hardwonCommand();
  return [
    record &&
    `Record what you learn with \`${record}\`: a correction that holds for the team, a dead end, or a cause that was not obvious.`,
    hardwon && `Search past lessons with \`${hardwon} recall --ids "<words>"\`.`,
    hardwon &&
    'hardwon add also takes --on-command "<command>", which stops a harmful command before it runs, ' +
      "and --replaces <id> for a lesson that is wrong.",
  ].filter(Boolean).join(" ");
}

async function lessonsAndUsage(call: Call): Promise<Reply> {
  const { work, tracker } = await currentWork(call);
  const listed = await attempt(call, async () => {
    const { lessons, unreadable } = await recallForWork(call.project, work, MOMENTS.session.slots);
    if (unreadable > 0) {
      call.log("fault", `unreadable lines in the store: ${unreadable}. See hardwon review`);
    }
    return await present(call, "session", lessons);
  });
  return joinReplies(listed, { context: usageLine(tracker) });
}

/** The checkpoint and the `always` rules come also where the moment is turned off. */
export async function recall(call: HookCall<"session">): Promise<Reply> {
  if (call.event.isFreshContext) await attempt(call, () => startAfresh(call.event));
  const checkpoint = await attempt(call, () => checkpointFor(call));
  const isOff = call.settings.disabledMoments.includes("session");
  const always = await attempt(call, () => alwaysRules(call));
  const rest = joinReplies(always, isOff ? {} : await lessonsAndUsage(call));
  const room = MAX_CONTEXT - (rest.context ?? "").length;
  return joinReplies(checkpoint && { context: renderCheckpoint(checkpoint, room) }, rest);
}
