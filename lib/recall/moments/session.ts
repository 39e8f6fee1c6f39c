import type { Reply } from "../../agents/event.ts";
import { howToRecord } from "../../beads/instructions.ts";
import { TEXT_PLACEHOLDER } from "../../lesson/prefixes.ts";
import { MOMENTS } from "../../project/catalogue.ts";
import { keepsMemory } from "../../project/project.ts";
import type { Work } from "../../search/rank/by_work.ts";
import { noteResumption } from "../../session/conversation.ts";
import { fault, type HookContext, joinReplies } from "../../session/hook.ts";
import { sessionState } from "../../session/state.ts";
import { hardwonCommand } from "../../support/programs.ts";
import { recallForOpening } from "../for_hooks.ts";
import { MAX_TRAPS, OPENING_LENGTH, warnOfTraps } from "../traps/warn.ts";
import { currentWork } from "./current_work.ts";
import { showLessons } from "./show.ts";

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

function lessonsAtOpening(ctx: HookContext<"session">, work: Work, trapsLength: number): Reply {
  const { event, project } = ctx;
  const slots = { traps: MAX_TRAPS, work: MOMENTS.session.slots };
  const { traps, lessons, unreadable } = recallForOpening(project, work, slots);
  if (unreadable > 0) {
    ctx.record(fault(`unreadable lines in the store: ${unreadable}. See hardwon review`));
  }
  if (event.start === "resumed") noteResumption(event, project.root);
  const warning = warnOfTraps(ctx, traps, trapsLength);
  if (event.start === "new" && sessionState("delivered", event).claimIfPossible("start")) {
    const wasGiven = (id: string): boolean =>
      sessionState("listed", event).has(id) || sessionState("shown", event).has(id);
    ctx.record({ kind: "started", traps: traps.map(({ id }) => id).filter(wasGiven) });
  }
  return joinReplies(warning, showLessons(ctx, "session", lessons));
}

/** The traps, the lessons for the current work, and a line on how to record more. */
export async function openSession(ctx: HookContext<"session">): Promise<Reply> {
  const { work, tracker, notice } = await currentWork(ctx);
  const usage = keepsMemory(ctx.project.root) ? usageLine(tracker) : "";
  let lessons: Reply = {};
  try {
    lessons = lessonsAtOpening(ctx, work, OPENING_LENGTH - usage.length - GAP);
  } catch (error) {
    // The line on how to record is worth giving also where the store cannot be read.
    ctx.record(fault(error));
  }
  return joinReplies(lessons, { context: usage, notice });
}
