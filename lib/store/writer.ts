/** Every change of a store goes through here: to the journal first, and then to the files. */

import { isGitHalfway, isStashed } from "../project/git_state.ts";
import { sparseAdvice } from "../project/sparse.ts";
import { dirname } from "../support/paths.ts";
import { appendToStore } from "./change_lines.ts";
import { RETIRED } from "./files.ts";
import { addToJournal, rewriteJournalIfPossible, withJournalLock } from "./journal.ts";
import { withWriteLock } from "./lock.ts";
import { readRecordOfLine } from "./retirements.ts";
import { journalOf, repositoryOf, type Store } from "./store.ts";
import { appendKeepingCache } from "./unshared.ts";
import { withholdUncommitted } from "./withhold.ts";

/** Why the store's files must stay as they are for now. */
export type Wait = "a rebase or a merge" | "a stash" | "a sparse checkout";

export interface Writer {
  waitsFor?: Wait;
  /** While git is busy, the lines wait in the journal. An unshared lesson's stay there. */
  append(name: string, lines: Buffer[], staysUnshared?: (id: string) => boolean): void;
}

export function waitOf(store: Store): Wait | undefined {
  const { root, folder } = store;
  if (!repositoryOf(store)) return undefined;
  if (isGitHalfway(root)) return "a rebase or a merge";
  if (sparseAdvice(root)) return "a sparse checkout";
  return isStashed(root, dirname(folder)) ? "a stash" : undefined;
}

/** The journal comes first, so that git cannot take a line before the journal has it. */
function appendWithJournal(store: Store, name: string, lines: Buffer[]): void {
  addToJournal(store, name, lines);
  try {
    appendToStore(store, name, name === RETIRED ? withholdUncommitted(store, lines) : lines);
  } catch (error) {
    const refused = new Set(lines.map(String));
    rewriteJournalIfPossible(store, (entry) => refused.has(entry.line) ? undefined : entry);
    throw error;
  }
}

function writerFor(store: Store, waitsFor: Wait | undefined): Writer {
  const append: Writer["append"] = (name, lines, staysUnshared) => {
    const { own = [], shared = [] } = Object.groupBy(lines, (line) => {
      const { id = "", lesson } = readRecordOfLine(line) ?? {};
      return lesson?.isPrivate || staysUnshared?.(id) ? "own" : "shared";
    });
    if (own.length > 0 && !addToJournal(store, name, own)) {
      throw new Error("git's folder, which keeps unshared lessons, cannot be written");
    }
    if (
      shared.length === 0 || (waitsFor && addToJournal(store, name, shared, { isWaiting: true }))
    ) return;
    withWriteLock(
      store,
      () => appendKeepingCache(store, name, shared, () => appendWithJournal(store, name, shared)),
    );
  };
  return { waitsFor, append };
}

function canLockJournal(path: string): boolean {
  try {
    return withJournalLock(path, () => true);
  } catch {
    return false;
  }
}

let running: { store: Store; writer: Writer } | undefined;

/** Makes a change as the store's only writer. It decides on what it reads there, and may hold others. */
export function changeStore<T>(store: Store, change: (writer: Writer) => T): T {
  if (running?.store.folder === store.folder) return change(running.writer);
  const writer = writerFor(store, waitOf(store));
  const run = (): T => {
    const outer = running;
    running = { store, writer };
    try {
      return change(writer);
    } finally {
      running = outer;
    }
  };
  // Even the store's lock may be a file that git would stumble over.
  const journal = writer.waitsFor && journalOf(store);
  return journal && canLockJournal(journal)
    ? withJournalLock(journal, run)
    : withWriteLock(store, run);
}
