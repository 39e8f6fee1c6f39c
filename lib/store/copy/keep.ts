import { appendFileSync, existsSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { currentBranch } from "../../project/git_state.ts";
import { copyPath } from "../../project/project.ts";
import { replaceFile } from "../../support/files.ts";
import { makePrivateFolder, PRIVATE_FILE } from "../../support/user_folders.ts";
import { appendLinesTo, RETIRED, type Store } from "../files.ts";
import { withLockOn } from "../lock.ts";
import { readStanding } from "../standings.ts";
import { type Copied, historyNow, readEntries, writeSeen } from "./entries.ts";

/** A larger write is an import, whose source still has it all. */
const MAX_LINES_AT_ONCE = 1000;

/** What a line is a version of: the lesson as it was recorded, and any step of its retirement. */
export function versionsIn(
  line: Buffer,
): { id: string; lesson?: string; standing: string } | undefined {
  const standing = readStanding(line);
  return standing && {
    id: standing.id,
    lesson: standing.lesson && `${standing.id} at ${standing.lesson.ts}`,
    standing: `${standing.id} step ${standing.revision} ${Boolean(standing.lesson)}`,
  };
}

function underLock(path: string, write: () => void): void {
  makePrivateFolder(dirname(path));
  withLockOn(dirname(path), write);
}

/** Returns whether the lines were copied. They are not outside git, nor where a sandbox forbids it. */
export function keepInCopy(store: Store, file: string, lines: Buffer[]): boolean {
  const path = copyPath(store.root);
  if (!path || lines.length > MAX_LINES_AT_ONCE) return false;
  if (lines.length === 0) return true;
  const origin = { root: store.root, branch: currentBranch(store.root) };
  const entries = lines.map((line): Copied => {
    const { id = "", lesson = "", standing = "" } = versionsIn(line) ?? {};
    const version = file === RETIRED ? standing : lesson;
    return { file, id, version, ...origin, line: line.toString().trim() };
  });
  try {
    underLock(path, () => {
      if (!existsSync(path)) {
        writeSeen(path, historyNow(path, store));
        appendFileSync(path, "", PRIVATE_FILE);
      }
      appendLinesTo(path, entries.map((entry) => Buffer.from(JSON.stringify(entry))));
    });
    return true;
  } catch {
    return false;
  }
}

/** Replaces each entry by what `change` gives for it. Throws where the copy cannot be written. */
export function rewriteCopy({ root }: Store, change: (entry: Copied) => Copied | undefined): void {
  const path = copyPath(root);
  if (!path || readEntries(path).every((entry) => change(entry) === entry)) return;
  underLock(path, () => {
    const kept = readEntries(path).flatMap((entry) => change(entry) ?? []);
    if (kept.length === 0) rmSync(path, { force: true });
    else replaceFile(path, kept.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
  });
}

/** For entries that do no harm if they stay. */
export function dropIfPossible(store: Store, isUnwanted: (entry: Copied) => boolean): void {
  try {
    rewriteCopy(store, (entry) => isUnwanted(entry) ? undefined : entry);
  } catch { /* A sandbox may close git's folder. */ }
}
