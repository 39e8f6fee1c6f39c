import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { replaceFile } from "../../support/files.ts";
import { ancestors, dirname } from "../../support/paths.ts";
import type { FileKind } from "./record.ts";

/** A file's text now and as it is to be. Undefined stands for no file. */
export interface FileEdit {
  path: string;
  kind: FileKind;
  from?: string;
  to?: string;
  /** What the change does, a line each. */
  summary: string[];
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    // Root may write anything, but a file without write permission is still meant to stay as it is.
    return (statSync(path).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

/** Refuses a change that could not be made, before any is. */
export function checkWritable({ path }: FileEdit): void {
  const exists = existsSync(path);
  if (!exists && lstatSync(path, { throwIfNoEntry: false })) {
    throw new Error(`${path} is a broken symlink`);
  }
  const target = exists ? realpathSync(path) : path;
  const folder = ancestors(dirname(target)).find((candidate) => existsSync(candidate)) ?? "/";
  const readOnly = [...exists ? [target] : [], folder].find((part) => !isWritable(part));
  if (readOnly) {
    throw new Error(
      `${path} cannot be changed: ${readOnly === path ? "it" : readOnly} is read-only`,
    );
  }
}

/** Writes through a symlink, so that it stays one. */
export function applyChange({ path, kind, from, to }: FileEdit): void {
  if (to === undefined) {
    rmSync(path, { force: true });
    const made = kind === "skill"
      ? ancestors(dirname(path)).slice(0, path.includes("/.agents/") ? 3 : 2)
      : [];
    return made.filter((folder) => !lstatSync(folder).isSymbolicLink()).forEach(
      removeFolderIfEmpty,
    );
  }
  if (from !== undefined) return replaceFile(realpathSync(path), to);
  mkdirSync(dirname(path), { recursive: true });
  replaceFile(path, to, kind === "script" ? { mode: 0o755 } : {});
}

export function removeFolderIfEmpty(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}
