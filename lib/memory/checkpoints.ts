import { existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { trackingOf } from "../project/git.ts";
import type { Project } from "../project/project.ts";
import {
  type Checkpoint,
  MAX_CHECKPOINT_BYTES,
  readCheckpoint,
  writeCheckpoint,
} from "../store/checkpoint.ts";
import { LOCK, pathIn, storeOf } from "../store/files.ts";
import { hasCode } from "../support/errors.ts";
import { replaceFile } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { makePrivateFolder, PRIVATE_FILE, stateFolder } from "../support/user_folders.ts";

/** A checkpoint that no session has consumed. */
export interface WaitingCheckpoint extends Checkpoint {
  isTracked: boolean;
}

function copyPath({ root }: Project, { text }: Checkpoint): string {
  return join(stateFolder(), "checkpoints", `${fingerprint(root)}-${fingerprint(text)}.md`);
}

function keepCopy(project: Project, checkpoint: Checkpoint): string {
  const path = copyPath(project, checkpoint);
  makePrivateFolder(dirname(path));
  replaceFile(path, checkpoint.text, { ...PRIVATE_FILE, draft: `${path}.${crypto.randomUUID()}` });
  return path;
}

/** A file that git tracks is news only once it has been changed here, and only once. */
export async function waitingCheckpoint(project: Project): Promise<WaitingCheckpoint | undefined> {
  const checkpoint = readCheckpoint(storeOf(project.root));
  if (!checkpoint) return undefined;
  const state = await trackingOf(checkpoint.path);
  if (state === "untracked") return { ...checkpoint, isTracked: false };
  const isNews = state === "changed" && !existsSync(copyPath(project, checkpoint));
  return isNews ? { ...checkpoint, isTracked: true } : undefined;
}

/** Takes the checkpoint, and returns the file that still has it. Undefined if another hook was first. */
export function consumeCheckpoint(
  project: Project,
  checkpoint: WaitingCheckpoint,
): string | undefined {
  try {
    const copy = keepCopy(project, checkpoint);
    if (!checkpoint.isTracked) rmSync(checkpoint.path);
    return copy;
  } catch (error) {
    // Where it cannot be moved, it stays and is shown again.
    return hasCode(error, "ENOENT") ? undefined : checkpoint.path;
  }
}

/** Where a sandbox closes the state folder, the copy stays beside the store, which git ignores. */
function setAside(project: Project, checkpoint: Checkpoint): string {
  try {
    return keepCopy(project, checkpoint);
  } catch {
    const path = pathIn(storeOf(project.root), `${LOCK}.checkpoint.md`);
    replaceFile(path, checkpoint.text);
    return path;
  }
}

export interface LeftCheckpoint {
  path: string;
  isRedacted: boolean;
  /** Where the checkpoint is kept that this one replaced before anyone had read it. */
  earlier?: string;
}

export async function leaveCheckpoint(project: Project, text: string): Promise<LeftCheckpoint> {
  const { redact } = await import("../lesson/secrets/redact.ts");
  const { startStore } = await import("./record.ts");
  const store = storeOf(project.root);
  const safe = await redact(text);
  const content = safe.endsWith("\n") ? safe : `${safe}\n`;
  await startStore(store);
  const unread = await waitingCheckpoint(project);
  const earlier = unread && unread.text !== content ? setAside(project, unread) : undefined;
  return { path: writeCheckpoint(store, content), isRedacted: safe !== text, earlier };
}

export const CHECKPOINT_LIMIT_BYTES = MAX_CHECKPOINT_BYTES;
