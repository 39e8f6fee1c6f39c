/** The lines that a patch or a new file changes, in runs of bounded size. */

import { lstatSync } from "node:fs";
import { piecesOfFile } from "../support/files.ts";
import { asString, parseJson } from "../support/json.ts";
import { join } from "../support/paths.ts";

export interface ChangedLines {
  path: string;
  isAdded: boolean;
  text: string;
  /** The number of the first, where they are added. */
  line: number;
}

const MAX_LINE_BYTES = 1024 * 1024;

/** Git writes a name with odd characters as a string of C. */
function nameIn(header: string): string {
  const name = header.slice("+++ ".length).replace(/\t$/, "");
  return name.startsWith('"') ? asString(parseJson(name)) || name : name;
}

/** Reads the file of a patch that has neither prefixes nor lines of context. */
export function* linesOfPatch(patch: string): Generator<ChangedLines> {
  let [path, line, isHeader, isContinued] = ["", 0, false, false];
  let sign = "";
  for (const piece of piecesOfFile(patch, MAX_LINE_BYTES)) {
    for (const [row] of String(piece).matchAll(/[^\n]*\n|[^\n]+/g)) {
      const text: string = isContinued ? sign + row : row;
      [sign, isContinued] = [text.charAt(0), !row.endsWith("\n")];
      if (text.startsWith("diff --git ")) isHeader = true;
      else if (text.startsWith("@@ ")) {
        [isHeader, line] = [false, Number(/ \+(\d+)/.exec(text)?.[1])];
      } else if (isHeader) path = text.startsWith("+++ ") ? nameIn(text.trimEnd()) : path;
      else if (sign === "+" || sign === "-") {
        yield { path, isAdded: sign === "+", text: text.slice(1), line };
        if (sign === "+" && !isContinued) line++;
      }
    }
  }
}

/** A binary file has none. */
export function* linesOfNewFile(checkout: string, path: string): Generator<ChangedLines> {
  if (!lstatSync(join(checkout, path), { throwIfNoEntry: false })?.isFile()) return;
  let line = 1;
  for (const piece of piecesOfFile(join(checkout, path), MAX_LINE_BYTES)) {
    if (piece.includes(0)) return;
    yield { path, isAdded: true, text: String(piece), line };
    for (let at = piece.indexOf(0x0a); at >= 0; at = piece.indexOf(0x0a, at + 1)) line++;
  }
}
