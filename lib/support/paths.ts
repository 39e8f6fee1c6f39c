import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { unlessMissing } from "./errors.ts";

/** The folder and all above it, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

export function isInside(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== "..";
}

/** The absolute path without symlinks, as far as it exists. */
export function realPath(path: string): string {
  const full = resolve(path);
  return unlessMissing(() => realpathSync(full)) ?? join(realPath(dirname(full)), basename(full));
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
