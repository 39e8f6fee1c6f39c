import { MAX_CONTEXT, type Reply } from "../../agents/event.ts";
import { howToRecord } from "../../beads/instructions.ts";
import { TEXT_PLACEHOLDER } from "../../lesson/prefixes.ts";
import { MOMENTS } from "../../project/catalogue.ts";
import { keepsMemory, recallsIn } from "../../project/project.ts";
import { sparseAdvice } from "../../project/sparse.ts";
import { recallForOpening } from "../../recall/for_hooks.ts";
import { hardwonCommand } from "../../support/programs.ts";
import { tendAtOpening } from "../../write/session_start.ts";
import { noteResumption } from "../conversation.ts";
import { fault, type HookContext, joinReplies, logErrors } from "../hook.ts";
import { renderCheckpoint } from "../render.ts";
import { sessionState, startAfresh } from "../session_state.ts";
import { alwaysRules } from "./always.ts";
import { checkpointFor } from "./checkpoint.ts";
import { currentWork } from "./current_work.ts";
import { present } from "./present.ts";
import { MAX_TRAPS, OPENING_LENGTH, warnOfTraps } from "./traps.ts";

/** The blank line between two parts of a reply. */
const GAP = 2;

function usageLine(tracker: string | undefined): string {
  const record = howToRecord(tracker)?.(`LEARNED: ${TEXT_PLACEHOLDER}`);
  const hardwon = hardwonCommand();
  return [
    record &&
    `Record what you learn with \`${record}\`: a correction, a dead end, or a cause that was not obvious.`,
    record &&
    'Write one about an error as "ERROR => remedy", with the error\'s own words in place of ERROR.',
    hardwon && `Search past lessons with \`${hardwon} recall --ids "<words>"\`.`,
    hardwon &&
    'hardwon add also takes --on-command "<command>" to stop that command in future, and --replaces <id>.',
  ].filter(Boolean).join(" ");
}

async function opening(ctx: HookContext<"session">): Promise<Reply> {
  const { event, project } = ctx;
  const { work, tracker, notice } = await currentWork(ctx);
  const usage = keepsMemory(project.root) ? usageLine(tracker) : "";
  const listed = await logErrors(ctx, async () => {
    const slots = { traps: MAX_TRAPS, work: MOMENTS.session.slots };
    const { traps, lessons, unreadable } = await recallForOpening(project, work, slots);
    if (unreadable > 0) {
      ctx.record(fault(`unreadable lines in the store: ${unreadable}. See hardwon review`));
    }
    if (event.start === "resumed") noteResumption(event, project.root);
    const length = OPENING_LENGTH - usage.length - GAP;
    const warning = warnOfTraps(ctx, traps, length);
    if (event.start === "new" && sessionState("delivered", event).claimIfPossible("start")) {
      const ids = traps.map(({ id }) => id).filter((id) =>
        ["listed" as const, "shown" as const].some((kind) => sessionState(kind, event).has(id))
      );
      ctx.record({ kind: "started", traps: ids });
    }

    return joinReplies(warning, await present(ctx, "session", lessons));
  });
  return joinReplies(listed, {
    context: usage,
    notice,
  });
}

/** The checkpoint and the `always` rules come also where the moment is turned off. */
export async function recall(ctx: HookContext<"session">): Promise<Reply> {
  const { event, project, settings } = ctx;
  // A checkpoint outlasts its store, which `git clean` may have removed.
  const hasMemory = keepsMemory(project.root);
  if (event.isFreshContext) await logErrors(ctx, () => startAfresh(event));
  if (event.agentId && hasMemory) sessionState("unbriefed", event).claimIfPossible("task");
  const { checkpoint, notice } = await logErrors(ctx, () => checkpointFor(ctx)) ?? {};
  const isOff = !recallsIn(project) || settings.disabledMoments.includes("session");
  const always = await logErrors(ctx, () => alwaysRules(ctx));
  const sparse = sparseAdvice(project.root);
  const alert = sparse
    ? `hardwon: ${sparse}`
    : hasMemory
    ? await logErrors(ctx, () => tendAtOpening(project))
    : "";
  const rest = joinReplies(
    { alert, context: sparse && alert },
    always,
    isOff ? {} : await opening(ctx),
  );
  const { sizeOf } = ctx.room;
  const budget = MAX_CONTEXT - sizeOf(rest.context ?? "");
  return joinReplies({
    context: checkpoint && renderCheckpoint(checkpoint, budget, sizeOf),
    notice,
  }, rest);
}
