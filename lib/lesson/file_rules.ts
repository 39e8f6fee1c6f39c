import { fitsGlob } from "../support/glob.ts";
import { isProjectPath } from "./mentions.ts";

/** Each brace group multiplies the work of matching. */
const MAX_BRACE_GROUPS = 2;

/** A pattern takes in a file, or a folder above it. Without a slash it is a name at any depth. */
export function fileFits(pattern: string, path: string): boolean {
  return !filePatternProblem(pattern) && fitsGlob(path, pattern);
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
