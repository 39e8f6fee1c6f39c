/** Tests that load no parser. Each is never narrower than the match that it saves. */

import type { Rule } from "./rule.ts";

const MAY_WRITE = />(?!&| *\/dev\/null)|\b(?:tee|sed|cp|mv|rm)\b/;

export function unquoted(line: string): string {
  return line.replace(/\\\n|["'\\]/g, "");
}

export function mayWrite(unquotedLine: string): boolean {
  return MAY_WRITE.test(unquotedLine);
}

function hasPieces(text: string, pattern: string, gaps: RegExp): boolean {
  return pattern.split(gaps).every((piece) => text.includes(piece));
}

export function mayMeetCommand(
  { on, pattern, needles = [] }: Rule,
  unquotedLine: string,
  writes: boolean,
): boolean {
  if (on === "command") return needles.every((needle) => unquotedLine.includes(needle));
  return writes &&
    (on === "file" || (on === "content" && hasPieces(unquotedLine, pattern, /[*"'\\]/)));
}

export function mayMeetPath({ on, pattern }: Rule, path: string): boolean {
  return on === "file" && hasPieces(path, pattern, /[*?/]|\{.*\}/);
}
