import { isMatch } from "matcher";

/** Whether a text fits a pattern in which `*` is any text, and all else is literal. */
export function fitsPattern(text: string, pattern: string): boolean {
  return isMatch(text, pattern.replace(/[\\!]/g, "\\$&"), { caseSensitive: true });
}
