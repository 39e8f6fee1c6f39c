import type { Reply } from "../lib/agents/event.ts";
import { listBeads, NoBeads, trackerAt } from "../lib/beads/bd.ts";
import { installedTracker } from "../lib/beads/presence.ts";
import { readyWorkPrompt } from "../lib/hooks/gates/prompts.ts";
import { canTake, fruitlessBlocks } from "../lib/hooks/gates/teammate_progress.ts";
import { runHook } from "../lib/hooks/run_hook.ts";

const MAX_FRUITLESS_BLOCKS = 2;

await runHook({
  name: "teammate-idle-check",
  summary:
    "Keeps a teammate working while `bd ready` has beads that it could take. Lets go after\n" +
    "two blocks during which it took none.",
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

      const block = (await fruitlessBlocks(call, tracker, available)).takeTurn(
        MAX_FRUITLESS_BLOCKS,
      );
      if (block === 0) return {};
      log(
        "blocked",
        `teammate ${event.name}, with ${available.length} ready (${block} of ${MAX_FRUITLESS_BLOCKS})`,
      );
      return {
        block: readyWorkPrompt(available, event.name, installedTracker(project.root) ?? "bd"),
      };
    },
  },
});
