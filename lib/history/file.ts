/** One private file for each project, of what happened in it on this machine. A line is an entry. */

import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sharedRoot } from "../project/checkouts.ts";
import { firstRoot, noteCheckouts } from "../project/past_folders.ts";
import { readCache } from "../support/cache.ts";
import { unlessMissing } from "../support/errors.ts";
import { filesBelow, replaceFile, sizeOf, withOpenFile } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { isObject, parseJson } from "../support/json.ts";
import { makePrivateFolder, PRIVATE_FILE, stateFolder } from "../support/user_folders.ts";
import type { HistoryEntry } from "./entries.ts";
import { readPurges, withoutPurged } from "./purges.ts";

/** Past this, the older half goes. It holds a thousand sessions or so. */
const MAX_BYTES = 4 * 1024 * 1024;

function historyFolder(): string {
  return join(stateFolder(), "history");
}

function pathFor(folder: string): string {
  return join(historyFolder(), `${fingerprint(folder)}.jsonl`);
}

function historyPath(root: string): string {
  return pathFor(firstRoot(root));
}

/** Oldest first. Only the lines that hold one of the texts are parsed, and for each text only the last so many. */
function entriesIn(bytes: Buffer | undefined, texts: string[], most = Infinity): HistoryEntry[] {
  const starts = new Set<number>();
  for (const text of texts) {
    for (let end = bytes?.length ?? 0, count = 0; bytes && end > 0 && count < most; count++) {
      const at = bytes.lastIndexOf(text, end - 1);
      if (at < 0) break;
      starts.add(end = bytes.lastIndexOf(0x0a, at) + 1);
    }
  }
  const rows = [...starts].sort((a, b) => a - b).map((start) =>
    parseJson(bytes?.toString("utf8", start, bytes.indexOf(0x0a, start)) ?? "")
  );
  return (rows.filter(isObject) as unknown as HistoryEntry[]).sort((a, b) => a.time - b.time);
}

/** Reads the file once, and then gives the entries that hold any of some texts. By default all. */
export function openHistory(root: string): (texts?: string[], most?: number) => HistoryEntry[] {
  const bytes = readCache(historyPath(root));
  return (texts = ['{"kind"'], most) => entriesIn(bytes, texts, most);
}

function linesOf(entries: HistoryEntry[]): string {
  return entries.map(({ kind, ...rest }) => `${JSON.stringify({ kind, ...rest })}\n`).join("");
}

/** A kill or a full disk leaves the file as it was. What a hook appends meanwhile is carried over. */
function rewrite(path: string, keep: (entries: HistoryEntry[]) => HistoryEntry[]): void {
  unlessMissing(() =>
    withOpenFile(path, "r", (old) => {
      replaceFile(path, linesOf(keep(entriesIn(readFileSync(old), ['{"kind"']))), PRIVATE_FILE);
      appendFileSync(path, readFileSync(old));
    })
  );
}

/** Works under a name of its own, so that a hook that appends meanwhile loses nothing. */
export function rewriteHistory(
  root: string,
  keep: (entries: HistoryEntry[]) => HistoryEntry[],
): void {
  rewrite(historyPath(root), keep);
}

/** Applies the purges to every project's history, and deletes the drafts that a kill has left. */
export function scrubHistories(): void {
  const purges = readPurges();
  for (const path of filesBelow(historyFolder())) {
    if (path.endsWith(".jsonl")) rewrite(path, (entries) => withoutPurged(entries, purges));
    else rmSync(path, { force: true });
  }
}

/** Release 0.3.0 kept a history for each worktree of a bare repository. */
function takeInHistories(path: string, roots: string[]): void {
  for (const other of roots.map(pathFor).filter((other) => other !== path && existsSync(other))) {
    appendFileSync(path, readFileSync(other), PRIVATE_FILE);
    rmSync(other, { force: true });
  }
}

export function addToHistory(root: string, entries: HistoryEntry[]): void {
  if (entries.length === 0) return;
  makePrivateFolder(historyFolder());
  const newRoots = noteCheckouts(root);
  const path = historyPath(root);
  takeInHistories(
    path,
    newRoots.filter((other) =>
      sharedRoot(other) === other && !existsSync(join(other, ".git/HEAD"))
    ),
  );
  appendFileSync(path, linesOf(withoutPurged(entries, readPurges())), PRIVATE_FILE);
  const share = MAX_BYTES / sizeOf(path);
  if (share >= 1) return;
  rewrite(
    path,
    (all) =>
      all.filter(({ kind }, at) => kind === "dismissed" || at >= all.length * (1 - share / 2)),
  );
}

/** Those of the errors that have come in another project of this user too. */
export function seenElsewhere(root: string, signatures: string[]): Set<string> {
  const paths = (unlessMissing(() => readdirSync(historyFolder())) ?? [])
    .map((name) => join(historyFolder(), name)).filter((path) => path !== historyPath(root));
  return new Set(paths.flatMap((path) => {
    const bytes = readCache(path);
    return signatures.filter((signature) => bytes?.includes(signature));
  }));
}
