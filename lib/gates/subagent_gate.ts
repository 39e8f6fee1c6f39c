import type { Reply } from "../agents/event.ts";
import { trackerAt } from "../beads/bd.ts";
import { beadInTask, howToRecord } from "../beads/instructions.ts";
import { installedTracker, usableTracker } from "../beads/presence.ts";
import { storeCaptured } from "../capture/store_captured.ts";
import { entriesAmong, SKIP } from "../lesson/prefixes.ts";
import type { HookContext } from "../session/hook.ts";
import { sessionState } from "../session/state.ts";
import { nowInSeconds } from "../support/time.ts";
import { hasLoggedKnowledge } from "./logged_knowledge.ts";
import { wrapUpPrompt } from "./reasons.ts";

const MAX_BLOCKS = 2;

/** Keeps a subagent that worked on a bead until it has logged something, or has said so in its report. */
export async function keepUntilLogged(ctx: HookContext<"subagentStop">): Promise<Reply> {
  const { event, project, settings } = ctx;
  const bead = beadInTask(event.task());
  if (!bead) return {};
  if (await hasLoggedKnowledge(event.runs, trackerAt(event.cwd, settings.bdTimeoutMs))) return {};
  const reported = entriesAmong(event.report());
  if (reported.length > 0) {
    const drafts = reported.filter(({ type }) => type !== SKIP).map((entry) => ({
      ...entry,
      bead,
      ts: nowInSeconds(),
    }));
    return { notice: storeCaptured(ctx, drafts).notice };
  }
  const record = howToRecord(usableTracker(project.root), bead) ??
    howToRecord(installedTracker(project.root), bead);
  if (!record) throw new Error("neither bd nor hardwon is on PATH, so the subagent could not log");
  const block = sessionState("blocks", event).takeTurn(MAX_BLOCKS);
  if (block === 0) return {};
  ctx.record({ kind: "keptSubagent", bead, turn: block, turns: MAX_BLOCKS });
  return { block: wrapUpPrompt(bead, record, event.isReportDelivered?.() ?? false) };
}
