/** The safety copy has each line that was written to a store, until git has it in a commit. */
import { dirname } from "node:path";
import { latestCommit, repositoryStamp } from "../../project/git_state.ts";
import { copyPath } from "../../project/project.ts";
import { readJsonCache, writeCache } from "../../support/cache.ts";
import { readText } from "../../support/files.ts";
import { asObject, parseJson } from "../../support/json.ts";
import type { Store } from "../files.ts";

export interface Copied {
  /** The store's file that the line belongs in. */
  file: string;
  /** Empty once a commit has removed it. The id still tells that hardwon wrote it. */
  line: string;
  id: string;
  /** Where it was recorded. */
  root: string;
  branch: string;
  /** It stays here, and goes into no file of the store. */
  isPrivate?: boolean;
  /** When a rotation moved it, in milliseconds. The lines of one rotation stay and go together. */
  rotatedAt?: number;
  /** The commits that added it. */
  commits?: string[];
  /** When the first of those was seen, in milliseconds. */
  committedAt?: number;
  /** The user has heard that no branch has it any more. */
  isNamed?: boolean;
}

export function rotationsOf(entries: Iterable<Copied>): Set<Copied["rotatedAt"]> {
  return new Set([...entries].flatMap(({ rotatedAt }) => rotatedAt ?? []));
}

/** How far git's history has been compared with the copy. */
export interface Seen {
  stamp: string;
  /** Nothing in the copy is in this commit or before it. */
  commit: string;
  time: number;
  /** Git gave no answer, so any line may have been removed on purpose. */
  isUnanswered?: boolean;
}

/** Committed lessons are kept apart for a while, in case their commit is dropped. */
export function committedPath(path: string): string {
  return `${path}.committed`;
}

export function seenPath(path: string): string {
  return `${path}.seen`;
}

export function readEntries(path: string): Copied[] {
  return (readText(path) ?? "").split("\n").flatMap((line) => {
    const entry = asObject(parseJson(line));
    return typeof entry.line === "string" ? [entry as unknown as Copied] : [];
  });
}

export function historyNow(path: string, { root }: Store): Seen {
  return { time: Date.now(), stamp: stampFor(path), commit: latestCommit(root) };
}

export function stampFor(path: string): string {
  return repositoryStamp(dirname(dirname(path)));
}

export function readSeen(path: string): Partial<Seen> {
  return readJsonCache(seenPath(path));
}

export function writeSeen(path: string, seen: Partial<Seen>): void {
  writeCache(seenPath(path), JSON.stringify(seen));
}

export function copyEntries({ root }: Store): Copied[] {
  const path = copyPath(root);
  return path ? readEntries(path) : [];
}
