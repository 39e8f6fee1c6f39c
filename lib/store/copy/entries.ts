/** The safety copy has each line that was written to a store, until git has it in a commit. */

import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { latestCommit, repositoryStamp } from "../../project/git_state.ts";
import { copyPath } from "../../project/project.ts";
import { readJsonCache, writeCache } from "../../support/cache.ts";
import { readText, stampOf } from "../../support/files.ts";
import { asObject, parseJson } from "../../support/json.ts";
import type { Store } from "../files.ts";

export interface Copied {
  /** The store's file that the line belongs in. */
  file: string;
  line: string;
  id: string;
  /** What a commit's line must have in common with it. */
  version: string;
  /** Where it was recorded. */
  root: string;
  branch: string;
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
  return readJsonCache(`${path}.seen`);
}

export function writeSeen(path: string, seen: Partial<Seen>): void {
  writeCache(`${path}.seen`, JSON.stringify(seen));
}

/** The lines that the copy adds to one of the store's files. */
export function copiedLines({ root }: Store, file: string): Buffer {
  const path = copyPath(root);
  const entries = path && !readSeen(path).isUnanswered ? readEntries(path) : [];
  return Buffer.from(
    entries.filter((entry) => entry.file === file).map(({ line }) => `\n${line}`).join(""),
  );
}

export function copyStamp({ root }: Store): string {
  const path = copyPath(root);
  return path && existsSync(path) && !readSeen(path).isUnanswered ? stampOf(path) : "none";
}
