import { listBeads, NoBeads, trackerAt } from "../../beads/bd.ts";
import { installedTracker, usableTracker } from "../../beads/presence.ts";
import { topicBranch } from "../../project/git.ts";
import type { Work } from "../../search/rank/by_work.ts";
import { fault, type HookContext } from "../../session/hook.ts";
import { failureNotice } from "../../session/notices.ts";
import { sessionState } from "../../session/state.ts";
import { messageOf } from "../../support/errors.ts";

interface WorkAtHand {
  work: Work;
  /** The tracker's name, unless it turned out to have no database here. */
  tracker?: string;
  /** Tells the user, once a session, that the tracker gave no answer. */
  notice?: string;
}

export async function currentWork(ctx: HookContext): Promise<WorkAtHand> {
  const { root, checkout } = ctx.project;
  let tracker = installedTracker(root);
  let notice: string | undefined;
  const beads = await listBeads(trackerAt(root, ctx.settings.bdTimeoutMs), ["list"]).catch(
    (error: unknown) => {
      tracker = error instanceof NoBeads ? undefined : usableTracker(root);
      if (tracker) ctx.record(fault(error));
      if (tracker && sessionState("faults", ctx.event).claimIfPossible("tracker")) {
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
