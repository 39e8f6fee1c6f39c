import { appendFileSync, existsSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { currentBranch } from "../../project/git.ts";
import { copyPath } from "../../project/project.ts";
import { replaceFile } from "../../support/files.ts";
import { makePrivateFolder, PRIVATE_FILE } from "../../support/user_folders.ts";
import { appendLinesTo, type Store } from "../files.ts";
import { sizeOfLines } from "../lines.ts";
import { withLockOn } from "../lock.ts";
import { readRetirement } from "../retirements.ts";
import { committedPath, type Copied, historyNow, readEntries, writeSeen } from "./entries.ts";

export function withCopyLock<T>(path: string, write: () => T): T {
  makePrivateFolder(dirname(path));
  return withLockOn(dirname(path), write);
}

/** Returns the bytes that the copy grew by. That is 0 outside git, and where a sandbox forbids it. */
export function keepInCopy(
  store: Store,
  file: string,
  lines: Buffer[],
  rotatedAt?: number,
): number {
  const path = copyPath(store.root);
  if (!path || lines.length === 0) return 0;
  const origin = { root: store.root, branch: currentBranch(store.root) };
  const entries = lines.map((line) => {
    const { id = "", lesson } = readRetirement(line) ?? {};
    const entry: Copied = {
      file,
      id,
      ...origin,
      rotatedAt,
      isPrivate: lesson?.isPrivate || undefined,
      line: line.toString().trim(),
    };
    return Buffer.from(JSON.stringify(entry));
  });
  try {
    withCopyLock(path, () => {
      if (![path, committedPath(path)].some((file) => existsSync(file))) {
        writeSeen(path, historyNow(path, store));
      }
      appendFileSync(path, "", PRIVATE_FILE);
      appendLinesTo(path, entries);
    });
    return sizeOfLines(entries);
  } catch {
    return 0;
  }
}

/** Call it only under the copy's lock. */
export function writeEntries(path: string, entries: Copied[]): void {
  if (entries.length === 0) return rmSync(path, { force: true });
  replaceFile(path, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""), PRIVATE_FILE);
}

/** Replaces each entry by what `change` gives for it. Throws where the copy cannot be written. */
export function rewriteCopy({ root }: Store, change: (entry: Copied) => Copied | undefined): void {
  const path = copyPath(root);
  if (!path) return;
  for (const file of [path, committedPath(path)]) {
    if (readEntries(file).every((entry) => change(entry) === entry)) continue;
    withCopyLock(
      path,
      () => writeEntries(file, readEntries(file).flatMap((entry) => change(entry) ?? [])),
    );
  }
}

/** For a change that does no harm if it is left undone. */
export function rewriteIfPossible(
  store: Store,
  change: (entry: Copied) => Copied | undefined,
): void {
  try {
    rewriteCopy(store, change);
  } catch { /* A sandbox may close git's folder. */ }
}

export function dropIfPossible(store: Store, isUnwanted: (entry: Copied) => boolean): void {
  rewriteIfPossible(store, (entry) => isUnwanted(entry) ? undefined : entry);
}
