import { type Bead, listBeads, type Tracker } from "../../beads/bd.ts";
import { TRACKERS } from "../../beads/presence.ts";
import type { MarkFolder } from "../../project/state/mark_folder.ts";
import { messageOf } from "../../support/errors.ts";
import type { ShellRun } from "../../support/shell_run.ts";
import type { HookCall } from "../call.ts";
import { marks } from "../marks.ts";

export function canTake({ isEpic, assignee, status }: Bead, teammate: string): boolean {
  // br lists beads in progress as ready.
  return !isEpic && status !== "in_progress" && (assignee === "" || assignee === teammate);
}

/** The words that the teammate's own successful `bd update` and `bd close` commands name. */
async function beadsActedOn(runs: ShellRun[]): Promise<Set<string | undefined>> {
  const { programOf, simpleCommands } = await import("../../support/shell.ts");
  const { sortArguments } = await import("../../beads/comment_calls.ts");
  const commands = runs.filter(({ command, outcome }) =>
    outcome === "passed" && /update|close/.test(command)
  )
    .flatMap(({ command }) => simpleCommands(command) ?? [])
    .filter((command) => TRACKERS.includes(programOf(command) ?? ""));
  return new Set(commands.flatMap((command) => {
    const [verb, ...beads] = sortArguments(command).positionals.map(({ value }) => value);
    return verb === "update" || verb === "close" ? beads : [];
  }));
}

/**
 * The beads that this teammate has taken. `bd update --claim` assigns a bead to the git user, whom
 * all teammates share, so its own commands count as well as its name.
 */
async function takenBeads(
  call: HookCall<"teammateIdle">,
  tracker: Tracker,
  noLongerReady: string[],
): Promise<string[]> {
  const { name, runs } = call.event;
  const assigned = await listBeads(tracker, ["list", "--all", "--assignee", name]).catch(
    (error: unknown) => {
      call.log("fault", messageOf(error));
      return [];
    },
  );
  const actedOn = noLongerReady.length > 0 ? await beadsActedOn(runs()) : new Set();
  return [
    ...assigned.filter(({ assignee, status }) => assignee === name && status !== "open").map((
      { id },
    ) => id),
    ...noLongerReady.filter((id) => actedOn.has(id)),
  ];
}

const REMEMBERED_OFFERS = 50;

/** The blocks that the teammate has had since it last took a bead. */
export async function fruitlessBlocks(
  call: HookCall<"teammateIdle">,
  tracker: Tracker,
  ready: Bead[],
): Promise<MarkFolder> {
  const own = marks("teammates", call.event).under(call.event.name);
  const offered = own.under("offered");
  const readyIds = ready.map(({ id }) => id);
  const taken = await takenBeads(
    call,
    tracker,
    offered.names().filter((id) => !readyIds.includes(id)),
  );
  const newlyTaken = taken.filter((id) => own.under("taken").claim(id));
  if (newlyTaken.length > 0) own.remove("blocks");
  for (const id of readyIds.slice(0, REMEMBERED_OFFERS)) offered.claim(id);
  return own.under("blocks");
}
