import defer * as matcher from "matcher";

/** Whether a text fits a pattern in which `*` is any text, and all else is literal. */
export function fitsPattern(text: string, pattern: string): boolean {
  return matcher.isMatch(text, pattern.replace(/[\\!]/g, "\\$&"), { caseSensitive: true });
}
