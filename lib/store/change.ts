import { dirname } from "node:path";
import { isGitHalfway, isStashed } from "../project/git_state.ts";
import { copyPath } from "../project/project.ts";
import { dropIfPossible, keepInCopy, withCopyLock } from "./copy/keep.ts";
import { ACTIVE, appendLines, type Store } from "./files.ts";
import { unlikeRemoved } from "./git/revived.ts";
import { sizeOfLines } from "./lines.ts";
import { withWriteLock } from "./lock.ts";
import { keepingOverlay } from "./overlay.ts";
import { readRetirement } from "./retirements.ts";

/** What git is in the middle of, which a changed file would block. */
export type Wait = "a rebase or a merge" | "a stash";

export interface Writer {
  /** While it is set, the store's files must stay as they are, so lines go to the safety copy alone. */
  waitsFor?: Wait;
  append(name: string, lines: Buffer[]): void;
}

export function waitOf({ root, folder }: Store): Wait | undefined {
  if (isGitHalfway(root)) return "a rebase or a merge";
  return isStashed(root, dirname(folder)) ? "a stash" : undefined;
}

/** The copy comes first, so that git cannot take a line before the copy has it. */
function appendWithCopy(store: Store, name: string, lines: Buffer[]): [file: number, copy: number] {
  const copied = keepInCopy(store, name, lines);
  try {
    appendLines(store, name, lines);
    return [sizeOfLines(lines), copied];
  } catch (error) {
    const refused = new Set(lines.map(String));
    dropIfPossible(store, ({ line, root }) => root === store.root && refused.has(line));
    throw error;
  }
}

function isPrivate(line: Buffer): boolean {
  return line.includes('"private"') && readRetirement(line)?.lesson?.isPrivate === true;
}

function writerFor(store: Store, waitsFor: Wait | undefined): Writer {
  const append: Writer["append"] = (name, given) => {
    const { own = [], shared = [] } = Object.groupBy(
      unlikeRemoved(store, given),
      (line) => isPrivate(line) ? "own" : "shared",
    );
    if (own.length > 0 && !keepInCopy(store, name, own)) {
      throw new Error("git's folder, which keeps private lessons, cannot be written");
    }
    if (shared.length === 0 || (waitsFor && keepInCopy(store, name, shared))) return;
    withWriteLock(
      store,
      () =>
        name === ACTIVE
          ? keepingOverlay(store, () => appendWithCopy(store, name, shared))
          : appendWithCopy(store, name, shared),
    );
  };
  return { waitsFor, append };
}

function canLockCopy(path: string): boolean {
  try {
    return withCopyLock(path, () => true);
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
  const path = writer.waitsFor && copyPath(store.root);
  if (path && canLockCopy(path)) return withCopyLock(path, run);
  return withWriteLock(store, run);
}
