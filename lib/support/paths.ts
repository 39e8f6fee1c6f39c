import { lstatSync, realpathSync } from "node:fs";
import * as native from "node:path";
import { unlessMissing } from "./errors.ts";
import { SYSTEM } from "./system.ts";

/** Every path in hardwon has forward slashes and a capital drive letter, and is made by the functions here. */
export function withSlashes(path: string): string {
  return SYSTEM.hasDrives
    ? path.replaceAll("\\", "/").replace(/^[a-z]:/, (drive) => drive.toUpperCase())
    : path;
}

export function join(...parts: string[]): string {
  return withSlashes(native.join(...parts));
}

/** Git Bash writes `C:/work` as `/c/work`. */
export function resolve(...parts: string[]): string {
  return withSlashes(
    native.resolve(
      ...SYSTEM.hasDrives
        ? parts.map((part) => part.replace(/^\/([a-z])(?:\/|$)/i, "$1:/"))
        : parts,
    ),
  );
}

export function relative(from: string, to: string): string {
  return withSlashes(native.relative(from, to));
}

export function dirname(path: string): string {
  return withSlashes(native.dirname(path));
}

/** The folder and all above it, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split("/")[0] !== ".." && !native.isAbsolute(way);
}

/** The absolute path without symlinks and in its own letter case, as far as it exists. */
export function realPath(path: string): string {
  const full = resolve(path);
  const real = unlessMissing(() =>
    SYSTEM.hasDrives ? realpathSync.native(full) : realpathSync(full)
  );
  // The walk ends at a drive that does not exist.
  if (real !== undefined || dirname(full) === full) return withSlashes(real ?? full);
  return join(realPath(dirname(full)), native.basename(full));
}

/**
 * Returns a path below the root after checking that no step of it is a link or a device. A cloned
 * repository could otherwise aim our reads and writes at any file, `.git/config` included.
 */
export function withoutLinks(root: string, path: string): string {
  for (let step = path; step.length > root.length; step = dirname(step)) {
    const stat = lstatSync(step, { throwIfNoEntry: false });
    if (stat && !stat.isFile() && !stat.isDirectory()) {
      throw new Error(
        `${step} is a symlink or special file, which hardwon does not follow. ` +
          "Replace it with an ordinary file or folder.",
      );
    }
  }
  return path;
}
