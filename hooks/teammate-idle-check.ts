import type { Reply } from "../lib/agents/event.ts";
import { listBeads, NoBeads, trackerAt } from "../lib/beads/bd.ts";
import { installedTracker } from "../lib/beads/presence.ts";
import { readyWorkPrompt } from "../lib/hooks/gates/prompts.ts";
import {
  beadsInTranscript,
  canTake,
  ownBeads,
  workToOffer,
} from "../lib/hooks/gates/ready_work.ts";
import type { Hook } from "../lib/hooks/hook.ts";
import { runHooks } from "../lib/hooks/run_hooks.ts";
import { sessionState } from "../lib/hooks/session_state.ts";
import { excerpt } from "../lib/support/text.ts";

const MAX_FRUITLESS_BLOCKS = 2;

export const hook: Hook = {
  name: "teammate-idle-check",
  summary:
    "Keeps a teammate that holds no bead working, while `bd ready` has some that it could take.\n" +
    "Lets go when it has been sent back twice and took none.",
  on: {
    async teammateIdle(ctx): Promise<Reply> {
      const { event, project, settings, record } = ctx;
      const tracker = trackerAt(project.root, settings.bdTimeoutMs);
      const ready = await listBeads(tracker, ["ready"]).catch((error: unknown) => {
        if (error instanceof NoBeads) return [];
        throw error;
      });
      const available = ready.filter((bead) => canTake(bead, event.name));
      if (available.length === 0) return {};

      const all = await listBeads(tracker, ["list", "--all"]);
      const typed = beadsInTranscript(event);
      const own = ownBeads(all, event.name, typed);
      const offered = workToOffer(available, own);
      if (offered.length === 0) return {};
      // Each bead that it takes starts a new count.
      const blocks = sessionState("teammates", event).under(event.name).under(
        own.map(({ id }) => id).sort().join(),
      );
      const block = blocks.takeTurn(MAX_FRUITLESS_BLOCKS);
      if (block === 0) return {};
      record({
        kind: "keptTeammate",
        name: excerpt(event.name, 100),
        ready: available.length,
        turn: block,
        turns: MAX_FRUITLESS_BLOCKS,
      });
      return {
        block: readyWorkPrompt(offered, event.name, installedTracker(project.root) ?? "bd"),
      };
    },
  },
};

if (import.meta.main) await runHooks([hook]);
