import type { Reply } from "../lib/agents/event.ts";
import { trackerAt } from "../lib/beads/bd.ts";
import { beadInTask, howToRecord } from "../lib/beads/instructions.ts";
import { installedTracker, usableTracker } from "../lib/beads/presence.ts";
import { wrapUpPrompt } from "../lib/hooks/gates/prompts.ts";
import type { Hook } from "../lib/hooks/hook.ts";
import { runHooks } from "../lib/hooks/run_hooks.ts";
import { sessionState } from "../lib/hooks/session_state.ts";
import { entriesAmong, SKIP } from "../lib/lesson/prefixes.ts";
import { nowInSeconds } from "../lib/support/time.ts";

const MAX_BLOCKS = 2;

export const hook: Hook = {
  name: "subagent-wrapup",
  summary:
    "Keeps a subagent whose task holds `BEAD_ID: <id>` until it has logged what it learned,\n" +
    "at most twice.",
  on: {
    async subagentStop(ctx): Promise<Reply> {
      const { event, project, settings } = ctx;
      const bead = beadInTask(event.task());
      if (!bead) return {};
      const { hasLoggedKnowledge } = await import("../lib/hooks/gates/logged_knowledge.ts");
      if (await hasLoggedKnowledge(event.runs, trackerAt(event.cwd, settings.bdTimeoutMs))) {
        return {};
      }
      const reported = entriesAmong(event.report());
      if (reported.length > 0) {
        const { storeCaptured } = await import("../lib/hooks/capture/store_captured.ts");
        const drafts = reported.filter(({ type }) => type !== SKIP).map((entry) => ({
          ...entry,
          bead,
          ts: nowInSeconds(),
        }));
        return { notice: await storeCaptured(ctx, drafts) };
      }

      const record = howToRecord(usableTracker(project.root), bead) ??
        howToRecord(installedTracker(project.root), bead);
      if (!record) {
        throw new Error("neither bd nor hardwon is on PATH, so the subagent could not log");
      }
      const block = sessionState("blocks", event).takeTurn(MAX_BLOCKS);
      if (block === 0) return {};
      ctx.record({ kind: "keptSubagent", bead, turn: block, turns: MAX_BLOCKS });
      return { block: wrapUpPrompt(bead, record) };
    },
  },
};

if (import.meta.main) await runHooks([hook]);
