import { listBeads, NoBeads, trackerAt } from "../../beads/bd.ts";
import { installedTracker, usableTracker } from "../../beads/presence.ts";
import type { CurrentWork } from "../../memory/recall.ts";
import { topicBranch } from "../../project/git.ts";
import { messageOf } from "../../support/errors.ts";
import type { Call } from "../call.ts";

/** The work at hand, and the tracker's name unless it turned out to have no database here. */
export async function currentWork(call: Call): Promise<{ work: CurrentWork; tracker?: string }> {
  const { root, checkout } = call.project;
  let tracker = installedTracker(root);
  const beads = await listBeads(trackerAt(root, call.settings.bdTimeoutMs), ["list"]).catch(
    (error: unknown) => {
      tracker = error instanceof NoBeads ? undefined : usableTracker(root);
      if (tracker) call.log("fault", messageOf(error));
      return [];
    },
  );
  const work = {
    inProgress: beads.filter(({ status }) => status === "in_progress"),
    open: beads.filter(({ status }) => status === "open"),
    branch: await topicBranch(checkout),
  };
  return { work, tracker };
}
