import type { Reply } from "../agents/event.ts";
import { listBeads, NoBeads, trackerAt } from "../beads/bd.ts";
import { installedTracker } from "../beads/presence.ts";
import type { HookContext } from "../session/hook.ts";
import { sessionState } from "../session/state.ts";
import { excerpt } from "../support/text.ts";
import { beadsInTranscript, canTake, ownBeads, workToOffer } from "./ready_work.ts";
import { readyWorkPrompt } from "./reasons.ts";

const MAX_FRUITLESS_BLOCKS = 2;

/** Sends an idle teammate back while there are ready beads that it could take. */
export async function offerReadyWork(ctx: HookContext<"teammateIdle">): Promise<Reply> {
  const { event, project, settings, record } = ctx;
  const tracker = trackerAt(project.root, settings.bdTimeoutMs);
  const ready = await listBeads(tracker, ["ready"]).catch((error: unknown) => {
    if (error instanceof NoBeads) return [];
    throw error;
  });
  const available = ready.filter((bead) => canTake(bead, event.name));
  if (available.length === 0) return {};
  const all = await listBeads(tracker, ["list", "--all"]);
  const own = ownBeads(all, event.name, beadsInTranscript(event));
  const offered = workToOffer(available, own);
  if (offered.length === 0) return {};
  // The count of blocks starts again whenever the teammate takes another bead.
  const ownIds = own.map(({ id }) => id).sort().join();
  const block = sessionState("teammates", event).under(event.name).under(ownIds).takeTurn(
    MAX_FRUITLESS_BLOCKS,
  );
  if (block === 0) return {};
  record({
    kind: "keptTeammate",
    name: excerpt(event.name, 100),
    ready: available.length,
    turn: block,
    turns: MAX_FRUITLESS_BLOCKS,
  });
  return { block: readyWorkPrompt(offered, event.name, installedTracker(project.root) ?? "bd") };
}
