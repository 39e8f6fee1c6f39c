// @ts-types="@types/picomatch"
import picomatch from "picomatch";

/**
 * Whether a glob takes in a file, or a folder above it. Without a slash it is a name at any depth.
 * Dot files count, and brackets are plain, as in `app/[id]/(shop)/`.
 */
export function fitsGlob(path: string, pattern: string): boolean {
  const bare = pattern.replace(/\/$/, "").replace(/[[\]()!+@|^$\\]/g, "\\$&");
  const glob = bare.includes("/") ? bare : `**/${bare}`;
  return bare !== "" && picomatch.isMatch(path, [glob, `${glob}/**/*`], { dot: true });
}
