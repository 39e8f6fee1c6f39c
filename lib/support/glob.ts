// @ts-types="@types/picomatch"
import picomatch from "picomatch";

/**
 * Whether a glob takes in a file, or a folder above it. Without a slash it is a name at any depth.
 * Dot files count, and brackets are plain, as in `app/[id]/(shop)/`.
 */
export function globMatcher(pattern: string): (path: string) => boolean {
  const bare = pattern.replace(/\/$/, "").replace(/[[\]()!+@|^$\\]/g, "\\$&");
  const glob = bare.includes("/") ? bare : `**/${bare}`;
  return bare === "" ? () => false : picomatch([glob, `${glob}/**/*`], { dot: true });
}

export function fitsGlob(path: string, pattern: string): boolean {
  return globMatcher(pattern)(path);
}
