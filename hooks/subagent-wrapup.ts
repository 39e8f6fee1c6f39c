import type { Reply } from "../lib/agents/event.ts";
import { trackerAt } from "../lib/beads/bd.ts";
import { beadInTask, howToRecord } from "../lib/beads/instructions.ts";
import { installedTracker, usableTracker } from "../lib/beads/presence.ts";
import { wrapUpPrompt } from "../lib/hooks/gates/prompts.ts";
import { marks } from "../lib/hooks/marks.ts";
import { runHook } from "../lib/hooks/run_hook.ts";

const MAX_BLOCKS = 2;

await runHook({
  name: "subagent-wrapup",
  summary:
    "Keeps a subagent whose task holds `BEAD_ID: <id>` until it has logged what it learned,\n" +
    "at most twice.",
  on: {
    async subagentStop({ event, project, settings, log }): Promise<Reply> {
      const bead = beadInTask(event.task());
      if (!bead) return {};
      const { hasLoggedKnowledge } = await import("../lib/hooks/gates/logged_knowledge.ts");
      if (await hasLoggedKnowledge(event.runs(), trackerAt(event.cwd, settings.bdTimeoutMs))) {
        return {};
      }

      const record = howToRecord(usableTracker(project.root), bead) ??
        howToRecord(installedTracker(project.root), bead);
      if (!record) {
        throw new Error("neither bd nor hardwon is on PATH, so the subagent could not log");
      }
      const block = marks("blocks", event).takeTurn(MAX_BLOCKS);
      if (block === 0) return {};
      log("blocked", `a subagent that logged nothing on ${bead} (${block} of ${MAX_BLOCKS})`);
      return { block: wrapUpPrompt(bead, record) };
    },
  },
});
