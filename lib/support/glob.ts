// @ts-types="@types/picomatch"
import defer * as picomatch from "picomatch";
import { SYSTEM } from "./system.ts";

/**
 * Whether a glob takes in a file, or a folder above it. Without a slash it is a name at any depth.
 * Dot files count, and brackets are plain, as in `app/[id]/(shop)/`.
 */
export function globMatcher(pattern: string): (path: string) => boolean {
  const bare = pattern.replace(/\/$/, "").replace(/[[\]()!+@|^$\\]/g, "\\$&");
  const glob = bare.includes("/") ? bare : `**/${bare}`;
  return bare === "" ? () => false : picomatch.default([glob, `${glob}/**/*`], {
    dot: true,
    nocase: SYSTEM.hasDrives,
    windows: false,
  });
}

const matchers = new Map<string, (path: string) => boolean>();

export function fitsGlob(path: string, pattern: string): boolean {
  const fits = matchers.get(pattern) ?? globMatcher(pattern);
  matchers.set(pattern, fits);
  return fits(path);
}

/** A path that only this glob's wildcards can take in. Each choice in braces gives one. */
function samplesOf(glob: string): string[] {
  const [group, choices] = /\{([^{}]*)\}/.exec(glob) ?? [];
  if (group) {
    return (choices ?? "").split(",").flatMap((choice) =>
      samplesOf(glob.replace(group, () => choice))
    );
  }
  const bare = glob.replace(/\/$/, "");
  return [
    (bare.includes("/") ? bare : `**/${bare}`).replaceAll("**", "§/§").replaceAll("*", "§§§")
      .replaceAll("?", "§"),
  ];
}

/** Whether the outer globs take in every path that the inner one does. */
export function coversGlob(outer: string[], inner: string): boolean {
  return samplesOf(inner).every((path) => outer.some((glob) => fitsGlob(path, glob)));
}

function mayBeOneName(a: string, b: string): boolean {
  const literalEnds = (
    name: string,
  ): string[] => [name.replace(/[*?{].*/, ""), name.replace(/.*[*?}]/, "")];
  const [[startA = "", endA = ""], [startB = "", endB = ""]] = [literalEnds(a), literalEnds(b)];
  if (startA === a || startB === b) return fitsGlob(a, b) || fitsGlob(b, a);
  return (startA.startsWith(startB) || startB.startsWith(startA)) &&
    (endA.endsWith(endB) || endB.endsWith(endA));
}

/** False where the globs' folders, or their files' names, show that no path fits both. */
export function mayOverlap(a: string, b: string): boolean {
  const [one = [], other = []] = [a, b].map((glob) => glob.replace(/\/$/, "").split("/"));
  const [nameA = "", nameB = ""] = [one.at(-1), other.at(-1)];
  if (nameA.includes(".") && nameB.includes(".") && !mayBeOneName(nameA, nameB)) return false;
  if (one.length === 1 || other.length === 1 || /\{[^}]*\//.test(a + b)) return true;
  const end = one.findIndex((step, at) => step === "**" || (other[at] ?? "**") === "**");
  return one.slice(0, end < 0 ? undefined : end).every((step, at) =>
    mayBeOneName(step, other[at] ?? "")
  );
}
