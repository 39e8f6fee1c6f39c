import { isProjectPath } from "../lesson/mentions.ts";
import { fitsGlob } from "../support/glob.ts";
import { join } from "../support/paths.ts";
import type { Rule } from "./rule.ts";

/** Each brace group multiplies the work of matching. */
const MAX_BRACE_GROUPS = 2;

/** A rule names its own text, and so does what hardwon writes beside the store. */
const STORE = /(?:^|\/)(?:\.lavra|\.beads|skills\/record-lessons-and-rules)\//;

export function isWithin({ in: globs, unless = [] }: Rule, path: string): boolean {
  return (globs?.some((glob) => fitsGlob(path, glob)) ?? true) &&
    !unless.some((glob) => fitsGlob(path, glob));
}

/** Whether a change to this file, or the removal of this folder, concerns a file or a content rule. */
export function coversPath(rule: Rule, path: string, isRemoval = false): boolean {
  if (rule.on === "content") return !STORE.test(path) && isWithin(rule, path);
  const isBelow = isRemoval && (path === "" || rule.pattern.startsWith(`${path}/`)) &&
    !rule.unless?.some((glob) => fitsGlob(path, glob));
  const isNamed = fitsGlob(path, rule.pattern) ||
    (path.includes("*") && fitsGlob(rule.pattern, path));
  return rule.on === "file" && (isBelow || (isNamed && isWithin(rule, path)));
}

/** Why a pattern would match nothing, or everything. Undefined where it is fine. */
export function filePatternProblem(pattern: string): string | undefined {
  if (pattern.trim() === "") return "could match nothing: it is empty";
  if (!isProjectPath(pattern)) return "could match nothing: give a path within the project";
  if (/^[!^]|\\|\$$|\/\//.test(pattern)) {
    return "could match nothing: a pattern is a glob, such as src/gen/**";
  }
  if (pattern.split("{").length > MAX_BRACE_GROUPS + 1) {
    return "has too many braces: give several patterns";
  }
  return /^[*/.?]+$/.test(pattern) && pattern !== ".*"
    ? "would match every file: use --always for that"
    : undefined;
}

/** Whether a rule holds in a folder. That is undefined outside the checkout. */
export function holdsIn({ in: globs }: Rule, folder: string | undefined): boolean {
  return globs?.some((glob) => folder !== undefined && fitsGlob(join(folder, "§"), glob)) ?? true;
}
