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
import { join, resolve } from "node:path";
import process from "node:process";
import { HOOK_NAMES } from "../../project/catalogue.ts";
import { replaceFile } from "../../support/files.ts";
import { realPath } from "../../support/paths.ts";
import {
  findProgram,
  isProgram,
  launchFolder,
  ownFolder,
  running,
} from "../../support/programs.ts";

export const BINARY_NAMES = ["hardwon", ...HOOK_NAMES];

/** Where committed hooks look too. */
export function lastingBinFolder(): string {
  return join(homedir(), ".local/bin");
}

/** The binary can be all six, but has only one name, as in npm's cache. It then installs itself. */
export function isStandalone(): boolean {
  return running.servesAllNames && BINARY_NAMES.some((name) => !isProgram(join(ownFolder(), name)));
}

/** The `hardwon` to register. A package manager's link outlasts the versioned folder that it points into. */
export function programToRegister(): string {
  if (isStandalone()) return join(lastingBinFolder(), "hardwon");
  const own = join(ownFolder(), "hardwon");
  const linked = join(launchFolder(), "hardwon");
  return realPath(linked) === realPath(own) ? linked : own;
}

/** The `hardwon` that a committed entry finds. */
export function portableProgram(): string {
  return findProgram("hardwon") ?? join(lastingBinFolder(), "hardwon");
}

/** Gives one binary the six names in a folder. A hook that is running keeps its old file. */
export function placeBinaries(binary: string, folder: string): void {
  mkdirSync(folder, { recursive: true });
  const staging = mkdtempSync(join(folder, ".hardwon-"));
  try {
    const copy = join(staging, "copy");
    // A file that is written in one piece is cached in large pages, and starts sooner.
    replaceFile(copy, readFileSync(binary), { mode: 0o755 });
    for (const name of BINARY_NAMES) {
      try {
        linkSync(copy, join(staging, name));
      } catch {
        // Not every file system has hard links.
        copyFileSync(copy, join(staging, name));
      }
    }
    for (const name of BINARY_NAMES) renameSync(join(staging, name), join(folder, name));
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** The folder that a user would put on PATH, unless `hardwon` is found there already. */
export function folderOffPath(): string | undefined {
  if (!isStandalone()) return findProgram("hardwon") ? undefined : ownFolder();
  // npx has put its own, short-lived `hardwon` on PATH.
  const folders = (process.env.PATH ?? "").split(":").map((folder) => resolve(folder));
  return folders.includes(lastingBinFolder()) ? undefined : lastingBinFolder();
}
