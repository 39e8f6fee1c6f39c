/** Tests that load no parser. Each is never narrower than the match that it saves. */

import type { Rule } from "./rule.ts";

const MAY_WRITE = />(?!&| *\/dev\/null)|\b(?:tee|g?sed|perl|cp|mv|rm|unlink|truncate)\b|-delete\b/;

export function unquoted(line: string): string {
  return line.replace(/\\\n|["'\\]/g, "");
}

/** A wrapped PowerShell has other names for the same commands. */
const WRAPS_POWERSHELL = /\b(?:pwsh|powershell|iex|invoke-expression)\b/i;

export function mayWrite(unquotedLine: string): boolean {
  return MAY_WRITE.test(unquotedLine) || WRAPS_POWERSHELL.test(unquotedLine);
}

function hasPieces(text: string, pattern: string, gaps: RegExp): boolean {
  const lowered = text.toLowerCase();
  return pattern.toLowerCase().split(gaps).every((piece) => lowered.includes(piece));
}

export function mayMeetCommand(
  { on, pattern, needles = [] }: Rule,
  unquotedLine: string,
  writes: boolean,
): boolean {
  if (on === "command") {
    return needles.every((needle) => unquotedLine.includes(needle)) ||
      (writes && WRAPS_POWERSHELL.test(unquotedLine));
  }
  return writes &&
    (on === "file" || (on === "content" && hasPieces(unquotedLine, pattern, /[*"'\\]/)));
}

export function hasPiecesOfGlob(text: string, glob: string): boolean {
  return hasPieces(text, glob, /[*?/]|\{.*\}/);
}

export function mayMeetPath({ on, pattern }: Rule, path: string): boolean {
  return on === "file" && hasPiecesOfGlob(path, pattern);
}

const MAX_PIECES = 500;

const PIECE_LENGTH = 10_000;

/** The pieces of a line that hold a rule's words. For a line that is too large to read whole. */
export function piecesWithWords(line: string, rules: Rule[]): string[] {
  const pieces = [...new Set(unquoted(line).split(/[\n;&|()`]+/))];
  return rules.flatMap((rule) =>
    pieces.values().filter((piece) =>
      rule.on === "command" ? mayMeetCommand(rule, piece, false) : mayWrite(piece) &&
        (rule.on === "file" ? mayMeetPath(rule, piece) : /<<|\b(?:echo|printf|tee)\b/.test(piece))
    ).take(MAX_PIECES).toArray().flatMap((piece) => {
      const words = rule.pattern.split(/[\s*]+/).filter((word) => word.length > 1);
      const short = piece.length <= PIECE_LENGTH
        ? piece
        : piece.split(/\s+/).filter((word, at) =>
          at < 20 || /^[->]/.test(word) || words.some((own) => word.includes(own))
        ).join(" ").slice(0, PIECE_LENGTH);
      return [short, short.slice(Math.max(0, short.lastIndexOf(` ${rule.needles?.[0]} `)))].map((
        text,
      ) => text.replace(/<<\S*/g, ""));
    })
  );
}
