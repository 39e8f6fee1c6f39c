/** Where the hooks are run from. */

import {
  copyFileSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { homedir } from "node:os";
import { delimiter } from "node:path";
import process from "node:process";
import { HOOK_NAMES } from "../../project/catalogue.ts";
import { unlessMissing } from "../../support/errors.ts";
import { replaceFile } from "../../support/files.ts";
import { join, realPath, resolve } from "../../support/paths.ts";
import {
  binaryIn,
  findProgram,
  isProgram,
  launchFolder,
  ownFolder,
  running,
} from "../../support/programs.ts";
import { SYSTEM } from "../../support/system.ts";

export const BINARY_NAMES = ["hardwon", ...HOOK_NAMES];

/** `~/.local/bin`, where committed hooks look for the binary besides PATH. */
export function lastingBinFolder(): string {
  return join(homedir(), ".local/bin");
}

/**
 * Whether the shipped binary stands alone under one name, as in npm's cache or a zip archive. It
 * then installs itself.
 */
export function isStandalone(): boolean {
  return running.servesAllNames &&
    BINARY_NAMES.some((name) => !isProgram(binaryIn(ownFolder(), name)));
}

/** The `hardwon` to register. A package manager's link outlasts the versioned folder that it points into. */
export function programToRegister(): string {
  if (isStandalone()) return binaryIn(lastingBinFolder());
  const [own, linked] = [binaryIn(ownFolder()), binaryIn(launchFolder())];
  return realPath(linked) === realPath(own) ? linked : own;
}

/** The `hardwon` that a committed entry finds. */
export function portableProgram(): string {
  return findProgram("hardwon") ?? binaryIn(lastingBinFolder());
}

/** Gives one binary the six names in a folder. A hook that is running keeps its old file. */
export function placeBinaries(binary: string, folder: string, suffix = SYSTEM.programSuffix): void {
  mkdirSync(folder, { recursive: true });
  const staging = mkdtempSync(join(folder, ".hardwon-"));
  const names = BINARY_NAMES.map((name) => name + suffix);
  try {
    const copy = join(staging, "copy");
    // A file that is written in one piece is cached in large pages, and starts sooner.
    replaceFile(copy, readFileSync(binary), { mode: 0o755 });
    for (const name of names) {
      try {
        linkSync(copy, join(staging, name));
      } catch {
        // Not every file system has hard links.
        copyFileSync(copy, join(staging, name));
      }
    }
    for (const name of names) {
      // A program that is running can be moved, but not replaced.
      if (SYSTEM.locksOpenFiles) {
        unlessMissing(() => renameSync(join(folder, name), join(staging, `old-${name}`)));
      }
      renameSync(join(staging, name), join(folder, name));
    }
  } finally {
    try {
      rmSync(staging, { recursive: true, force: true });
    } catch { /* It holds a program that is still running. */ }
  }
}

/** The folder that a user would put on PATH, unless `hardwon` is found there already. */
export function folderOffPath(): string | undefined {
  if (!isStandalone()) return findProgram("hardwon") ? undefined : ownFolder();
  // npx has put its own, short-lived `hardwon` on PATH.
  const folders = (process.env.PATH ?? "").split(delimiter).map((folder) => resolve(folder));
  return folders.includes(lastingBinFolder()) ? undefined : lastingBinFolder();
}
