import type { Reply } from "../lib/agents/event.ts";
import { listBeads, NoBeads, trackerAt } from "../lib/beads/bd.ts";
import { installedTracker } from "../lib/beads/presence.ts";
import type { Hook } from "../lib/hooks/call.ts";
import { beadsInTranscript, ownBeads } from "../lib/hooks/gates/own_beads.ts";
import { readyWorkPrompt } from "../lib/hooks/gates/prompts.ts";
import { canTake, workToOffer } from "../lib/hooks/gates/ready_work.ts";
import { marks } from "../lib/hooks/marks.ts";
import { runHooks } from "../lib/hooks/run_hooks.ts";

const MAX_FRUITLESS_BLOCKS = 2;

export const hook: Hook = {
  name: "teammate-idle-check",
  summary:
    "Keeps a teammate that holds no bead working, while `bd ready` has some that it could take.\n" +
    "Lets go after two blocks during which it took none.",
  on: {
    async teammateIdle(call): Promise<Reply> {
      const { event, project, settings, log } = call;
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
      const blocks = marks("teammates", event).under(event.name).under(
        own.map(({ id }) => id).sort().join(),
      );
      const block = blocks.takeTurn(MAX_FRUITLESS_BLOCKS);
      if (block === 0) return {};
      log(
        "blocked",
        `teammate ${event.name}, with ${available.length} ready (${block} of ${MAX_FRUITLESS_BLOCKS})`,
      );
      return {
        block: readyWorkPrompt(offered, event.name, installedTracker(project.root) ?? "bd"),
      };
    },
  },
};

if (import.meta.main) await runHooks([hook]);
