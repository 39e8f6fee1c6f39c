/**
 * Checkpoints are kept in the state folder. `session-state.md` is their way in, since Lavra's skills
 * write it and a sandbox allows it.
 */
import { copyFileSync, existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { currentBranch, trackingOf } from "../project/git.ts";
import type { Project } from "../project/project.ts";
import { redact } from "../secrets/redact.ts";
import { CHECKPOINT, pathIn } from "../store/files.ts";
import { storeOf } from "../store/store.ts";
import { readText } from "../support/files.ts";
import { join } from "../support/paths.ts";
import { startStore } from "../write/record.ts";
import { contextName, dueCheckpoint, type Reader, replaces } from "./due.ts";
import { hasText, SavedCheckpoints } from "./saved.ts";
import { type CheckpointFile, readCheckpoint, writeCheckpoint } from "./session_state_file.ts";

/** Saves `session-state.md`, unless it is saved already. A tracked one counts only once it is changed. */
function saveFile({ root }: Project, saved: SavedCheckpoints, file: CheckpointFile): void {
  if (saved.has(file) || trackingOf(file.path) === "unchanged") return;
  saved.put(file.text, { time: file.time, owner: "", root, branch: "" });
}

export interface Delivery {
  text: string;
  /** When it was written, in milliseconds. */
  time: number;
  /** A file that holds all of it. */
  keptAt: string;
}

/** The checkpoint for a context that starts. With `peeks`, it stays available to other contexts. */
export function takeCheckpoint(
  project: Project,
  context: Omit<Reader, "root" | "branch">,
  { peeks, onUnreadable }: { peeks(): boolean; onUnreadable(error: unknown): void },
): Delivery | undefined {
  const saved = new SavedCheckpoints(project);
  let file: CheckpointFile | undefined;
  try {
    file = readCheckpoint(storeOf(project));
    if (file) saveFile(project, saved, file);
  } catch (error) {
    // Without a state folder the file stays, and is shown again.
    if (file && !context.isSubagent) return { ...file, keptAt: file.path };
    onUnreadable(error);
  }
  const waiting = saved.waiting();
  if (waiting.length === 0) return undefined;
  const reader = { ...context, root: project.root, branch: currentBranch(project.checkout) };
  const due = dueCheckpoint(waiting, reader, existsSync);
  if (!due) return undefined;
  const isOwn = due.owner === reader.name;
  const isInFile = file && hasText(due, file.text);
  if (isOwn || !peeks()) {
    const state = isOwn || !due.owner ? "done" : "taken";
    if (!saved.mark(due, state)) return undefined;
    for (
      const earlier of waiting.filter((other) => other.time < due.time && replaces(due, other))
    ) {
      saved.mark(earlier, "done");
    }
    if (file && isInFile && trackingOf(file.path) === "untracked") {
      rmSync(file.path, { force: true });
    }
  }
  const keptAt = saved.pathOf(due);
  return {
    text: readText(keptAt) ?? "",
    time: Math.min(due.time, isInFile && file?.time || Infinity),
    keptAt,
  };
}

export interface LeftCheckpoint {
  path: string;
  isRedacted: boolean;
  /** Where the checkpoint is kept that this one replaced before anyone had read it. */
  earlier?: string;
}

export function leaveCheckpoint(
  project: Project,
  text: string,
  owner: string,
): LeftCheckpoint {
  const store = storeOf(project);
  const safe = redact(text);
  const content = safe.endsWith("\n") ? safe : `${safe}\n`;
  startStore(store);
  const saved = new SavedCheckpoints(project);
  const facts = {
    owner,
    root: project.root,
    branch: currentBranch(project.checkout),
  };
  const path = pathIn(store, CHECKPOINT);
  let setAside: string | undefined;
  try {
    const file = readCheckpoint(store);
    if (file) saveFile(project, saved, file);
  } catch {
    // A sandbox closes the state folder, but not the temporary one.
    setAside = join(mkdtempSync(join(tmpdir(), "hardwon-")), CHECKPOINT);
    copyFileSync(path, setAside);
  }
  const unread = saved.waiting().find((other) =>
    !other.isTaken && replaces(facts, other) && !hasText(other, content)
  );
  writeCheckpoint(store, content);
  try {
    saved.put(content, { ...facts, time: Math.max(Date.now(), statSync(path).mtimeMs) });
  } catch { /* The hook after this command runs outside the sandbox, and saves it. */ }
  return { path, isRedacted: safe !== text, earlier: setAside ?? (unread && saved.pathOf(unread)) };
}

/** Marks the checkpoint that a command has just written as belonging to this context. */
export function claimCheckpoint(
  project: Project,
  context: { sessionId: string; agentId: string },
  since: number,
): void {
  const saved = new SavedCheckpoints(project);
  const { root, checkout } = project;
  const owner = contextName(context);
  const file = readCheckpoint(storeOf(project));
  if (file && file.time >= since && !saved.has(file)) {
    return saved.put(file.text, { time: file.time, owner, root, branch: currentBranch(checkout) });
  }
  const left = saved.waiting().find((other) =>
    other.time >= since && ["", context.sessionId].includes(other.owner)
  );
  if (left) saved.setOwner(left, owner);
}
