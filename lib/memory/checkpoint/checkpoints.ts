/**
 * A checkpoint is written beside the store, where Lavra's skills write theirs and a sandbox allows
 * it. From there it goes on the shelf, with its owner.
 */
import { existsSync, renameSync, rmSync, statSync } from "node:fs";
import { currentBranch, trackingOf } from "../../project/git.ts";
import type { Project } from "../../project/project.ts";
import { redact } from "../../secrets/redact.ts";
import {
  type CheckpointFile,
  MAX_CHECKPOINT_BYTES,
  readCheckpoint,
  writeCheckpoint,
} from "../../store/checkpoint.ts";
import { CHECKPOINT, LOCK, pathIn, type Store, storeOf } from "../../store/files.ts";
import { readText } from "../../support/files.ts";
import { contextName, dueCheckpoint, type Reader, replaces } from "./due.ts";
import { hasText, Shelf } from "./shelf.ts";

export const CHECKPOINT_LIMIT_BYTES = MAX_CHECKPOINT_BYTES;

/** Shelves the file beside the store, unless it is there. A tracked one is news only once it is changed. */
function shelveFile({ root }: Project, shelf: Shelf, file: CheckpointFile): void {
  if (shelf.has(file) || trackingOf(file.path) === "unchanged") return;
  shelf.put(file.text, { time: file.time, owner: "", root, branch: "" });
}

export interface Delivery {
  text: string;
  /** When it was written, in milliseconds. */
  time: number;
  /** A file that holds all of it. */
  keptAt: string;
}

/** The checkpoint for a context that starts. One that only `peeks` leaves it for others. */
export function takeCheckpoint(
  project: Project,
  context: Omit<Reader, "root" | "branch">,
  { peeks, onUnreadable }: { peeks(): boolean; onUnreadable(error: unknown): void },
): Delivery | undefined {
  const shelf = new Shelf(project);
  let file: CheckpointFile | undefined;
  try {
    file = readCheckpoint(storeOf(project.root));
    if (file) shelveFile(project, shelf, file);
  } catch (error) {
    // Without a state folder the file stays, and is shown again.
    if (file && !context.isSubagent) return { ...file, keptAt: file.path };
    onUnreadable(error);
  }
  const waiting = shelf.waiting();
  if (waiting.length === 0) return undefined;
  const reader = { ...context, root: project.root, branch: currentBranch(project.checkout) };
  const due = dueCheckpoint(waiting, reader, existsSync);
  if (!due) return undefined;
  const isOwn = due.owner === reader.name;
  const isInFile = file && hasText(due, file.text);
  if (isOwn || !peeks()) {
    const state = isOwn || !due.owner ? "done" : "taken";
    if (!shelf.mark(due, state)) return undefined;
    for (
      const earlier of waiting.filter((other) => other.time < due.time && replaces(due, other))
    ) {
      shelf.mark(earlier, "done");
    }
    if (file && isInFile && trackingOf(file.path) === "untracked") {
      rmSync(file.path, { force: true });
    }
  }
  const keptAt = shelf.pathOf(due);
  return {
    text: readText(keptAt) ?? "",
    time: Math.min(due.time, isInFile && file?.time || Infinity),
    keptAt,
  };
}

/** Where a sandbox closes the state folder, the earlier file stays beside the store, which git ignores. */
function setAside(store: Store, path: string): string {
  const aside = pathIn(store, `${LOCK}.checkpoint.md`);
  renameSync(path, aside);
  return aside;
}

export interface LeftCheckpoint {
  path: string;
  isRedacted: boolean;
  /** Where the checkpoint is kept that this one replaced before anyone had read it. */
  earlier?: string;
}

export async function leaveCheckpoint(
  project: Project,
  text: string,
  owner: string,
): Promise<LeftCheckpoint> {
  const { startStore } = await import("../record.ts");
  const store = storeOf(project.root);
  const safe = redact(text);
  const content = safe.endsWith("\n") ? safe : `${safe}\n`;
  startStore(store);
  const shelf = new Shelf(project);
  const facts = {
    owner,
    root: project.root,
    branch: currentBranch(project.checkout),
  };
  const path = pathIn(store, CHECKPOINT);
  let earlier: string | undefined;
  try {
    const file = readCheckpoint(store);
    if (file) shelveFile(project, shelf, file);
  } catch {
    earlier = setAside(store, path);
  }
  const unread = shelf.waiting().find((other) =>
    !other.isTaken && replaces(facts, other) && !hasText(other, content)
  );
  writeCheckpoint(store, content);
  try {
    shelf.put(content, { ...facts, time: Math.max(Date.now(), statSync(path).mtimeMs) });
  } catch { /* The hook after this command runs outside the sandbox, and shelves it. */ }
  return { path, isRedacted: safe !== text, earlier: earlier ?? (unread && shelf.pathOf(unread)) };
}

/** Makes the checkpoint that a command has just left that context's own. */
export function claimCheckpoint(
  project: Project,
  context: { sessionId: string; agentId: string },
  since: number,
): void {
  const shelf = new Shelf(project);
  const { root, checkout } = project;
  const owner = contextName(context);
  const file = readCheckpoint(storeOf(root));
  if (file && file.time >= since && !shelf.has(file)) {
    return shelf.put(file.text, { time: file.time, owner, root, branch: currentBranch(checkout) });
  }
  const left = shelf.waiting().find((other) =>
    other.time >= since && ["", context.sessionId].includes(other.owner)
  );
  if (left) shelf.setOwner(left, owner);
}
