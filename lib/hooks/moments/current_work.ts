import { listBeads, NoBeads, trackerAt } from "../../beads/bd.ts";
import { installedTracker, usableTracker } from "../../beads/presence.ts";
import type { CurrentWork } from "../../memory/recall.ts";
import { topicBranch } from "../../project/git.ts";
import { messageOf } from "../../support/errors.ts";
import type { Call } from "../call.ts";
import { marks } from "../marks.ts";
import { failureNotice } from "../notices.ts";

interface WorkAtHand {
  work: CurrentWork;
  /** The tracker's name, unless it turned out to have no database here. */
  tracker?: string;
  /** Tells the user, once a session, that the tracker gave no answer. */
  notice?: string;
}

export async function currentWork(call: Call): Promise<WorkAtHand> {
  const { root, checkout } = call.project;
  let tracker = installedTracker(root);
  let notice: string | undefined;
  const beads = await listBeads(trackerAt(root, call.settings.bdTimeoutMs), ["list"]).catch(
    (error: unknown) => {
      tracker = error instanceof NoBeads ? undefined : usableTracker(root);
      if (tracker) call.log("fault", messageOf(error));
      if (tracker && marks("faults", call.event).claimIfPossible("tracker")) {
        notice = failureNotice("lessons were chosen without the beads", messageOf(error));
      }
      return [];
    },
  );
  const work = {
    inProgress: beads.filter(({ status }) => status === "in_progress"),
    open: beads.filter(({ status }) => status === "open"),
    branch: topicBranch(checkout),
  };
  return { work, tracker, notice };
}
