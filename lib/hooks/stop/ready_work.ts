import type { Bead } from "../../beads/bd.ts";

/** These group or record work, and are none. */
const NO_WORK = ["epic", "decision", "milestone", "gate", "molecule", "message"];

export function canTake({ type, assignee, status }: Bead, teammate: string): boolean {
  // br lists beads in progress as ready.
  return !NO_WORK.includes(type) && status !== "in_progress" &&
    (assignee === "" || assignee === teammate);
}

/** What an idle teammate is offered: nothing while it holds a bead, and else its last one's siblings first. */
export function workToOffer(available: Bead[], own: Bead[]): Bead[] {
  if (own.some(({ status }) => status === "in_progress")) return [];
  const parent = own.at(-1)?.parent;
  const rank = (bead: Bead): number => parent && bead.parent === parent ? 0 : 1;
  return available.toSorted((a, b) => rank(a) - rank(b));
}
