/** What a shared word is worth as evidence that two texts are about one thing. */

import { constants } from "node:os";
import { EVERYDAY_WORDS } from "../text/common_words.ts";
import { ordinaryWeight } from "../text/ordinary_stems.ts";
import { isAmong, isCharacterPair, type Token } from "../text/terms.ts";
import { type Hit, inverseFrequency } from "./search.ts";
import { WEIGHTS } from "./tuning.ts";

const HIRAGANA = /[\u3040-\u309f]/;

/** From 0 to 1, by how unusual the term is in software. */
export function termWeight(term: string): number {
  const known = ordinaryWeight(term);
  if (known !== undefined) return known;
  // Japanese writes its grammar in hiragana.
  if (/^(?:\d{1,2}|.)$/.test(term) || HIRAGANA.test(term)) return WEIGHTS.trivial;
  return /^\d+$/.test(term) || isCharacterPair(term) ? WEIGHTS.characterPair : 1;
}

/** 1 for a term that only one lesson has, and less for commoner ones. */
export function rarity(frequency: number, count: number): number {
  const smoothed = count + WEIGHTS.smoothing;
  return inverseFrequency(frequency, smoothed) / inverseFrequency(1, smoothed);
}

/** Such as ECONNRESET, TS2339, ERR_REQUIRE_ESM or KeyGeometryError. */
const ERROR_CODE =
  /^(?:E[A-Z]{4,}|[A-Z]{1,6}\d{3,6}|\d\d[A-Z]\d\d|(?:ERR|ERROR|E[A-Z]{0,2})(?:_[A-Z\d]+)+|[A-Z_]+_(?:ERROR|FAILED|DENIED|EXCEEDED|FOUND)|(?:[A-Z][a-z]*){2,}(?:Error|Exception))$/;
const CODE_OF_ANY_ERROR =
  /^(?:ENOENT|ELIFECYCLE|(?:Type|Syntax|Reference|Assertion|Value|Key|Attribute|Runtime|Name|Import|ModuleNotFound)Error)$/;

/** The codes in a text, by their terms. A word in capitals is not one. */
export function errorCodes(tokens: Token[]): Map<string, string> {
  const codes = tokens.filter((token) =>
    ERROR_CODE.test(token.written) && !CODE_OF_ANY_ERROR.test(token.written) &&
    !(/^[A-Z]+$/.test(token.written) &&
      (ordinaryWeight(token.term) !== undefined || isAmong(token, EVERYDAY_WORDS)))
  );
  return new Map(codes.map(({ term, written }) => [term, written]));
}

/** The code that a lesson shares with the text, if few other lessons have it. */
export function sharedCode(
  { matched, lesson }: Pick<Hit, "matched" | "lesson">,
  codes: Map<string, string>,
  count: number,
): string | undefined {
  const most = Math.max(WEIGHTS.rareCodeLessons, WEIGHTS.rareCodeShare * count);
  return matched.filter(({ isGuess, frequency }) => !isGuess && frequency <= most)
    .flatMap(({ term }) => codes.get(term) ?? [])
    .find((code) => lesson.content.includes(code) || /[\d_]/.test(code) || code in constants.errno);
}

/** Each two neighbouring terms, with a space between and around them. */
export function pairsIn(tokens: Token[]): string[] {
  return tokens.slice(1).map((second, at) => ` ${tokens[at]?.term} ${second.term} `);
}

/** The terms of those pairs that a lesson has too. Its terms are spaced in the same way. */
export function pairedTerms(pairs: string[], lessonTerms: string): Set<string> {
  return new Set(
    pairs.filter((pair) => lessonTerms.includes(pair)).flatMap((pair) => pair.trim().split(" ")),
  );
}
