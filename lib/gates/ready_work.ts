import type { HookEvent } from "../agents/event.ts";
import { type Bead, parentById } from "../beads/bd.ts";
import { isSameBead } from "../beads/comment_calls.ts";
import { beadInTask } from "../beads/instructions.ts";
import { TRACKERS } from "../beads/presence.ts";
import { flagOf } from "../command/call.ts";
import { type Invocation, readCommands } from "../command/read.ts";

/** Beads of these types only group or record work, so nobody can take one. */
const NO_WORK = ["epic", "decision", "milestone", "gate", "molecule", "message"];

export function canTake({ type, assignee, status }: Bead, teammate: string): boolean {
  // br lists beads in progress as ready too, so the status is checked.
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

/** The beads, as typed, that a bd command claims for this teammate or closes. */
function beadsTakenBy(command: Invocation, teammate: string): string[] {
  if (!TRACKERS.includes(command.program)) return [];
  const [verb, ...beads] = command.operands.flatMap(({ value }) => value ?? []);
  const assignee = flagOf(command, "--assignee")?.value?.value ?? teammate;
  const claims = verb === "update" && flagOf(command, "--claim", "--status") &&
    assignee === teammate;
  return claims || verb === "close" ? beads : [];
}

/**
 * The beads that a teammate was given or has taken, oldest first. `bd update --claim` assigns a bead
 * to the git user, whom all teammates share, so its own transcript counts as well as its name.
 */
export function beadsInTranscript(
  { name, assignments, runs }: HookEvent<"teammateIdle">,
): string[] {
  const commands = runs((command) => /update|close/.test(command))
    .filter(({ outcome }) => outcome === "passed").flatMap(({ command }) =>
      readCommands(command) ?? []
    );
  return [
    ...assignments().flatMap((text) => beadInTask(text) ?? []),
    ...commands.flatMap((command) => beadsTakenBy(command, name)),
  ];
}

/** Those of the beads that the teammate has started or finished, with its last one last. */
export function ownBeads(beads: Bead[], teammate: string, typed: string[]): Bead[] {
  const place = ({ id }: Bead): number => typed.findLastIndex((start) => isSameBead(start, id));
  // bd no longer lists a bead that was compacted or deleted.
  const gone = typed.filter((start) => !beads.some(({ id }) => isSameBead(start, id)))
    .map((id): Bead => ({
      id,
      title: "",
      type: "",
      status: "closed",
      assignee: "",
      parent: parentById(id),
    }));
  return [...beads, ...gone].filter((bead) =>
    bead.status !== "open" && (bead.assignee === teammate || place(bead) >= 0)
  )
    .sort((a, b) => place(a) - place(b));
}
