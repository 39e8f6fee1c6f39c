/** One private file for each project, of what happened in it on this machine. A line is an entry. */

import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import process from "node:process";
import { sharedRoot } from "../project/checkouts.ts";
import { noteCheckouts, privateName } from "../project/past_folders.ts";
import { readCache } from "../support/cache.ts";
import { unlessMissing } from "../support/errors.ts";
import { filesBelow, readTail, replaceFile, sizeOf, withOpenFile } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { isObject, parseJson } from "../support/json.ts";
import { join } from "../support/paths.ts";
import { makePrivateFolder, PRIVATE_FILE, stateFolder } from "../support/user_folders.ts";
import { type HistoryEvent, type Kind, ofKind } from "./events.ts";
import { readPurges, withoutPurged } from "./purges.ts";

/** Past this, the older half goes. It holds a thousand sessions or so. */
const MAX_BYTES = 4 * 1024 * 1024;

function historyFolder(): string {
  return join(stateFolder(), "history");
}

function pathFor(folder: string): string {
  return join(historyFolder(), `${fingerprint(folder)}.jsonl`);
}

/** Used in place of the root for a fault that came before the project was known. */
export const NO_PROJECT = "";

function historyPath(root: string): string {
  return root === NO_PROJECT ? pathFor(root) : join(historyFolder(), `${privateName(root)}.jsonl`);
}

/** Oldest first. Only the lines that hold one of the texts are parsed, and for each text only the last so many. */
function entriesIn(bytes: Buffer | undefined, texts: string[], most = Infinity): HistoryEvent[] {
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
  return (rows.filter(isObject) as unknown as HistoryEvent[]).sort((a, b) => a.time - b.time);
}

const ANY_EVENT = '{"kind"';

/** The kind comes first and then any signature, so that a search for text finds an event without parsing the rest. */
function linesOf(entries: HistoryEvent[]): string {
  return entries.map((entry) =>
    `${
      JSON.stringify(
        Object.assign({
          kind: entry.kind,
          signature: "signature" in entry ? entry.signature : undefined,
        }, entry),
      )
    }\n`
  ).join("");
}

/** A kill or a full disk leaves the file as it was. What a hook appends meanwhile is carried over. */
function rewrite(path: string, keep: (entries: HistoryEvent[]) => HistoryEvent[]): void {
  const old = unlessMissing(() => readFileSync(path));
  if (!old) return;
  const draft = `${path}.${process.pid}`;
  const beforeSwap = (): void =>
    appendFileSync(
      draft,
      withOpenFile(path, "r", (file) => readTail(file, Math.max(0, sizeOf(path) - old.length))),
    );
  replaceFile(path, linesOf(keep(entriesIn(old, [ANY_EVENT]))), {
    ...PRIVATE_FILE,
    draft,
    beforeSwap,
  });
}

/** Rewrites the history in a draft file, so that a hook which appends meanwhile loses nothing. */
export function rewriteHistory(
  root: string,
  keep: (entries: HistoryEvent[]) => HistoryEvent[],
): void {
  rewrite(historyPath(root), keep);
}

/** A project's history, read once. Each method returns the oldest event first. */
export class History {
  private readonly bytes: Buffer | undefined;

  private constructor(path: string) {
    this.bytes = readCache(path);
  }

  static of(root: string): History {
    return new History(historyPath(root));
  }

  static ofAllProjects(): History[] {
    return filesBelow(historyFolder()).filter((path) => path.endsWith(".jsonl")).map((path) =>
      new History(path)
    );
  }

  all(): HistoryEvent[] {
    return entriesIn(this.bytes, [ANY_EVENT]);
  }

  /** The last so many of each kind. */
  latest<K extends Kind>(kinds: K[], most = Infinity): HistoryEvent<K>[] {
    return entriesIn(this.bytes, kinds.map((kind) => `{"kind":"${kind}"`), most) as HistoryEvent<
      K
    >[];
  }

  /** The events that have one of these signatures, ids or sessions. */
  about(names: string[]): HistoryEvent[] {
    return entriesIn(this.bytes, names.map((name) => JSON.stringify(name)));
  }

  /** The last so many failures with each signature. */
  failures(signatures: string[], most: number): HistoryEvent[] {
    return entriesIn(
      this.bytes,
      signatures.map((signature) => `"failed","signature":${JSON.stringify(signature)}`),
      most,
    );
  }
}

/**
 * Applies a project's purges to its history, and deletes the drafts that a kill has left. A personal
 * lesson was shown in other projects too, whose logs then lose the words that found it.
 */
export function scrubHistories(root: string, purgedIds: string[], arePersonal: boolean): void {
  const withoutWords = (entry: HistoryEvent): HistoryEvent => {
    if (!purgedIds.some((id) => JSON.stringify(entry).includes(id))) return entry;
    if (entry.kind === "logged") return { ...entry, detail: entry.detail.replace(/ on: .*/, "") };
    return entry.kind === "stopped"
      ? { ...entry, rules: [] }
      : entry.kind === "shown"
      ? { ...entry, words: [] }
      : entry;
  };
  for (const path of filesBelow(historyFolder())) {
    if (!path.endsWith(".jsonl")) rmSync(path, { force: true });
    else if (path === historyPath(root)) {
      rewrite(path, (entries) => withoutPurged(entries, readPurges(root)).map(withoutWords));
    } else if (arePersonal) rewrite(path, (entries) => entries.map(withoutWords));
  }
}

/** Release 0.3.0 kept a history for each worktree of a bare repository. */
function mergeWorktreeHistories(path: string, roots: string[]): void {
  for (const other of roots.map(pathFor).filter((other) => other !== path && existsSync(other))) {
    appendFileSync(path, readFileSync(other), PRIVATE_FILE);
    rmSync(other, { force: true });
  }
}

const KEPT_FAULTS = 200;

/**
 * The entries to keep when the file is full. Repeated faults go first, so that they cannot push out
 * the errors.
 */
function trimmed(all: HistoryEvent[]): HistoryEvent[] {
  const oldFaults = new Set<HistoryEvent>(ofKind(all, "fault").slice(0, -KEPT_FAULTS));
  let size = 0;
  return all.filter((entry) => !oldFaults.has(entry)).reverse().filter((entry) =>
    (size += JSON.stringify(entry).length) <= MAX_BYTES / 2 || entry.kind === "dismissed" ||
    entry.kind === "counted"
  ).reverse();
}

export function addToHistory(root: string, entries: HistoryEvent[]): void {
  if (entries.length === 0) return;
  makePrivateFolder(historyFolder());
  const newRoots = root === NO_PROJECT ? [] : noteCheckouts(root);
  const path = historyPath(root);
  mergeWorktreeHistories(
    path,
    newRoots.filter((other) =>
      sharedRoot(other) === other && !existsSync(join(other, ".git/HEAD"))
    ),
  );
  appendFileSync(path, linesOf(entries), PRIVATE_FILE);
  if (sizeOf(path) > MAX_BYTES) rewrite(path, trimmed);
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
