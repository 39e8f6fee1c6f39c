/** Which lines a person has removed on purpose, by what the commits did. */
import { fingerprint } from "../../support/fingerprint.ts";
import { readRetirement } from "../retirements.ts";
import type { CommitChange } from "./log.ts";

export interface Removal {
  /** The line's fingerprint. */
  line: string;
  by: string;
  /** The commit that brought it back on purpose. */
  undoneBy?: string;
}

function idOf(line: string): string {
  return readRetirement(Buffer.from(line))?.id ?? "";
}

/** The lessons that these lines retire or restore. */
function idsOfRecords(lines: string[]): Set<string> {
  return new Set(lines.filter((line) => line.includes('"retirement"')).map(idOf));
}

/** Where the active file was committed alone, its oldest lines reach the archive later, and none moves. */
function completesRotation({ archived, added }: CommitChange, back: string[]): boolean {
  const [oldest = "", second = ""] = archived;
  return back.includes(oldest) && back.includes(second) &&
    new Set(archived).isSubsetOf(new Set(added));
}

/**
 * The removed lines that a commit brings back on purpose. A rebase or a squash brings one back only
 * beside the branch's own new lines, and never with another change to that lesson.
 */
function undone(change: CommitChange, inForce: Map<string, Removal>): string[] {
  const back = change.added.filter((line) => inForce.has(fingerprint(line)));
  if (back.length === 0 || back.length === change.added.length || change.isWholesale) return back;
  const fresh = [...new Set(change.added).difference(new Set(back))];
  const changed = new Set([...change.removed.map(idOf), ...idsOfRecords(fresh)]);
  const rotated = new Set(completesRotation(change, back) ? change.archived : []);
  return back.filter((line) => changed.has(idOf(line)) || rotated.has(line));
}

/** The lines that a commit removes. A retirement has a record of its own, and is no removal. */
function removedBy({ removed, added, isWholesale }: CommitChange): string[] {
  const recorded = removed.length > 0 ? idsOfRecords(added) : new Set();
  return isWholesale
    ? []
    : removed.filter((line) => recorded.size === 0 || !recorded.has(idOf(line)));
}

/** The removals once HEAD has left some commits, and gained others. Merges are not among them. */
export function removalsAfter(known: Removal[], changes: CommitChange[]): Removal[] {
  const left = new Set<string | undefined>(
    changes.filter(({ isLeft }) => isLeft).map(({ commit }) => commit),
  );
  const removals = known.filter(({ by }) => !left.has(by))
    .map((removal) => ({
      ...removal,
      undoneBy: left.has(removal.undoneBy) ? undefined : removal.undoneBy,
    }));
  const inForce = new Map(
    removals.filter(({ undoneBy }) => !undoneBy).map((removal) => [removal.line, removal]),
  );
  for (const change of changes.filter(({ isLeft }) => !isLeft)) {
    for (const line of inForce.size > 0 ? undone(change, inForce).map(fingerprint) : []) {
      Object.assign(inForce.get(line) ?? {}, { undoneBy: change.commit });
      inForce.delete(line);
    }
    for (const line of removedBy(change).map(fingerprint).filter((line) => !inForce.has(line))) {
      const removal = { line, by: change.commit, undoneBy: undefined };
      removals.push(removal);
      inForce.set(line, removal);
    }
  }
  return removals;
}
