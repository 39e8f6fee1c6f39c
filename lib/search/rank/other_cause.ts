/** Errors of one tool read alike. This tells whether a lesson is about another of them. */

import { REASON } from "../../failure/forms.ts";
import { normalize } from "../../failure/signature.ts";
import { quotedError } from "../../lesson/rivals.ts";
import { tokenize } from "../text/terms.ts";
import { termWeight } from "./evidence.ts";

/** From this weight on, a word names something, and is no part of a stock sentence. */
const PARTICULAR = 0.9;
const PIECE = /[^\s:,;()]+/g;

interface Piece {
  word: string;
  /** It is quoted, or is spelt as a flag, a path or a name in code. */
  isName: boolean;
}

function piecesOf(text: string): Piece[] {
  return (normalize(text).match(PIECE) ?? []).map((piece) => ({
    word: piece.toLowerCase().replace(/^\W+|\W+$/g, ""),
    isName: /^['"`‘“]\S+['"`’”]\W*$|^--?\w|\w[./_@-]\w|[a-z][A-Z]|\d{3}/.test(piece) &&
      !/[<*…]/.test(piece),
  })).filter(({ word }) => word !== "" && !/^\d\d?$/.test(word));
}

function isParticular({ word, isName }: Piece): boolean {
  return isName || tokenize(word).some(({ term }) => termWeight(term) >= PARTICULAR);
}

/** Whether the lesson repeats two of the error's words, but has a different name next to them. */
function fillsSlotOtherwise(
  lesson: Piece[],
  error: Piece[],
  isNew: (piece: Piece) => boolean,
  isLacking: (piece: Piece) => boolean,
): boolean {
  const canReplace = (slot: Piece, filler: Piece): boolean =>
    isNew(filler) && (filler.isName || (!slot.isName && isParticular(filler)));
  const isSameWord = (inError: number, inLesson: number): boolean =>
    error[inError] !== undefined && error[inError].word === lesson[inLesson]?.word;
  const haveSameNeighbours = (slot: number, filler: number): boolean =>
    [[-1, -2], [1, 2]].some((side) => side.every((step) => isSameWord(slot + step, filler + step)));
  const isReplaced = (slot: Piece, at: number): boolean =>
    lesson.some((filler, place) => canReplace(slot, filler) && haveSameNeighbours(at, place));
  return error.some((slot, at) => isParticular(slot) && isLacking(slot) && isReplaced(slot, at));
}

const CLAUSE_END = /:\s+/;

function wordsOfClauses(clauses: string[]): Set<string> {
  return new Set(piecesOf(clauses.join(" ")).map(({ word }) => word));
}

/**
 * Many tools open every error alike, as with "Error response from daemon:". A lesson that goes on
 * from such an opening with another reason is about another error.
 */
function differsAfterOpening(content: string, errorLine: string): boolean {
  const clauses = normalize(errorLine).toLowerCase().split(CLAUSE_END);
  const text = normalize(quotedError({ content }) ?? content).toLowerCase();
  const openings = clauses.slice(1).map((_, at) => `${clauses.slice(0, at + 1).join(": ")}: `);
  const shared = openings.findLastIndex((opening) =>
    / \S+ /.test(opening) && text.includes(opening)
  );
  const opening = openings[shared];
  if (!opening) return false;
  const [reason = ""] = text.slice(text.indexOf(opening) + opening.length).split(/[.;\n]\s|["`] /);
  const [own, other] = [wordsOfClauses([reason]), wordsOfClauses(clauses.slice(shared + 1))];
  return REASON.test(reason) && 2 * own.intersection(other).size < Math.min(own.size, other.size);
}

/**
 * Whether the lesson quotes a similar error with a different cause: each names something that the
 * other lacks.
 */
export function isAboutOtherCause(content: string, errorLine: string, test = ""): boolean {
  const [lesson, error] = [piecesOf(content.slice(0, 2000)), piecesOf(errorLine)];
  const isAbsentFrom = (text: string) => ({ word }: Piece): boolean =>
    !text.toLowerCase().includes(word);
  const [isNew, isLacking] = [isAbsentFrom(`${test} ${errorLine}`), isAbsentFrom(content)];
  const quote = piecesOf(quotedError({ content }) ?? "");
  const [ownWords, otherWords] = [quote.filter(isNew), error.filter(isLacking)];
  const differs = (pieces: Piece[]): boolean => pieces.some(isParticular) || pieces.length > 2;
  return (differs(ownWords) && differs(otherWords)) ||
    fillsSlotOtherwise(lesson, error, isNew, isLacking) || differsAfterOpening(content, errorLine);
}
