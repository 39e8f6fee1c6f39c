import { MAX_CONTEXT, type Reply } from "../../agents/event.ts";
import { howToRecord } from "../../beads/instructions.ts";
import { keepsMemory } from "../../beads/presence.ts";
import { TEXT_PLACEHOLDER } from "../../lesson/prefixes.ts";
import { recallForWork } from "../../memory/recall.ts";
import { MOMENTS } from "../../project/catalogue.ts";
import { hardwonCommand } from "../../support/programs.ts";
import { attempt, type Call, type HookCall, joinReplies } from "../call.ts";
import { marks, startAfresh } from "../marks.ts";
import { renderCheckpoint } from "../render.ts";
import { alwaysRules } from "../rules/always.ts";
import { checkpointFor } from "./checkpoint.ts";
import { currentWork } from "./current_work.ts";
import { present } from "./present.ts";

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
  const { work, tracker, notice } = await currentWork(call);
  const listed = await attempt(call, async () => {
    const { lessons, unreadable } = await recallForWork(call.project, work, MOMENTS.session.slots);
    if (unreadable > 0) {
      call.log("fault", `unreadable lines in the store: ${unreadable}. See hardwon review`);
    }
    return await present(call, "session", lessons);
  });
  return joinReplies(listed, { context: usageLine(tracker), notice });
}

/** The checkpoint and the `always` rules come also where the moment is turned off. */
export async function recall(call: HookCall<"session">): Promise<Reply> {
  const { event, project, settings } = call;
  // A checkpoint outlasts its store, which `git clean` may have removed.
  const hasMemory = keepsMemory(project.root);
  if (event.isFreshContext) await attempt(call, () => startAfresh(event));
  if (event.agentId && hasMemory) marks("unbriefed", event).claimIfPossible("task");
  const { checkpoint, notice } = await attempt(call, () => checkpointFor(call)) ?? {};
  const isOff = !hasMemory || settings.disabledMoments.includes("session");
  const always = await attempt(call, () => alwaysRules(call));
  const rest = joinReplies(always, isOff ? {} : await lessonsAndUsage(call));
  const room = MAX_CONTEXT - (rest.context ?? "").length;
  return joinReplies({ context: checkpoint && renderCheckpoint(checkpoint, room), notice }, rest);
}
