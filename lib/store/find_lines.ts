/** Finds a lesson's lines without reading every line, which keeps a write quick in a large store. */

import type { Lesson } from "../lesson/lesson.ts";
import { lessonLinesInPieces, RETIRED, sharedFiles } from "./files.ts";
import { linesContaining, type RawLine, splitLines } from "./lines.ts";
import { lessonIn, readLine } from "./parse_line.ts";
import { readRetirements } from "./retirements.ts";
import type { Store } from "./store.ts";

const NEEDLE_LENGTH = 32;

/** A piece of the content, in each way that a JSON encoder could have written it into this file. */
function spellings(content: string, hasEscapes: boolean): string[] {
  const runs = content.match(/[\w ,.:\u00a0-\u2027\u2030-\ud7ff-]+/g) ?? [];
  const piece = runs.reduce((a, b) => b.length > a.length ? b : a, "").slice(-NEEDLE_LENGTH);
  if (!hasEscapes) return [piece];
  const escaped = (write: (hex: string) => string): string =>
    piece.replace(/[^ -~]/g, (unit) => write(unit.charCodeAt(0).toString(16).padStart(4, "0")));
  return [
    piece,
    escaped((hex) => `\\u${hex}`),
    escaped((hex) => `\\u${hex.toUpperCase()}`),
    escaped((hex) => `\\\\u${hex}`),
  ];
}

/** Past this many needles, reading every line once is quicker than a search for each. */
const MAX_NEEDLES = 24;

/** Every line that could hold one of these contents or keys, and perhaps others. */
export function candidateLines(file: Buffer, contents: string[], keys: string[] = []): RawLine[] {
  const hasEscapes = contents.some((content) => /[\u0080-\uffff]/.test(content)) &&
    file.includes("\\u");
  const needles = new Set([
    ...contents.flatMap((content) => spellings(content.trim(), hasEscapes)),
    ...keys.map((key) => `${key}"`),
  ]);
  if (needles.size > MAX_NEEDLES || needles.has("")) return [...splitLines(file)];
  return [...needles].flatMap((needle) => [...linesContaining(file, needle)]);
}

/** The lessons in the store's files that have one of these contents or keys, and perhaps others. */
export function lessonsLike(store: Store, contents: string[], keys: string[] = []): Lesson[] {
  const lessonsIn = (piece: Buffer): Lesson[] =>
    candidateLines(piece, contents, keys).flatMap(({ bytes }) => lessonIn(readLine(bytes)) ?? []);
  return [...lessonLinesInPieces(store).flatMap(lessonsIn)];
}

/** Those of the lessons that the files have, live or retired, and perhaps others. */
export function idsInFiles(store: Store, lessons: Lesson[]): Set<string> {
  return new Set([
    ...lessonsLike(store, lessons.map(({ content }) => content)).map(({ id }) => id),
    ...readRetirements(sharedFiles(store)(RETIRED)).keys(),
  ]);
}
