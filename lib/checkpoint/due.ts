/** Whose a checkpoint is, and which context gets it. */

export interface Checkpoint {
  id: string;
  /** In milliseconds. */
  time: number;
  /** The context that wrote it, or "" where that is unknown. */
  owner: string;
  /** Where it was written. A file that another tool wrote has no branch. */
  root: string;
  branch: string;
  /** A new session has had it. Its owner still gets it after compaction. */
  isTaken: boolean;
}

/** A context that starts. */
export interface Reader {
  name: string;
  isSubagent: boolean;
  start: "new" | "resumed" | "compacted";
  root: string;
  branch: string;
}

export function contextName(
  { sessionId, agentId }: { sessionId: string; agentId: string },
): string {
  return agentId ? `${sessionId} ${agentId}` : sessionId;
}

type Place = Pick<Checkpoint, "root" | "branch">;

function isAt({ root, branch }: Place, place: Place): boolean {
  return branch ? branch === place.branch : root === place.root;
}

/** Whether the later checkpoint takes the earlier one's place. */
export function replaces(later: Place & { owner: string }, earlier: Checkpoint): boolean {
  return earlier.owner ? earlier.owner === later.owner : isAt(earlier, later);
}

/** A context's own newest checkpoint, or else the newest that is left for it. */
export function dueCheckpoint(
  newestFirst: Checkpoint[],
  reader: Reader,
  exists: (root: string) => boolean,
): Checkpoint | undefined {
  const own = newestFirst.find(({ owner }) => owner === reader.name);
  if (own || reader.isSubagent || reader.start === "resumed") return own;
  return newestFirst.find((checkpoint) =>
    !checkpoint.isTaken && (reader.start === "new" || !checkpoint.owner) &&
    (isAt(checkpoint, reader) || !exists(checkpoint.root))
  );
}
