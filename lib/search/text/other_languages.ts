// @ts-types="./stopword.d.ts"
import defer * as stopword from "stopword";
import { STOP_WORDS } from "./common_words.ts";
import { tokenize } from "./terms.ts";

function stopWordLists(): string[][] {
  const { ara, deu, fra, hin, ind, ita, kor, nld, pol } = stopword;
  const { por, rus, spa, swe, tha, tur, ukr, vie, zho } = stopword;
  return [ara, deu, fra, hin, ind, ita, kor, nld, pol, por, rus, spa, swe, tha, tur, ukr, vie, zho];
}

/**
 * The terms of a text that are grammar in its language. One language's grammar is another's
 * vocabulary, so only the list that fits best counts, and only if it fits better than English.
 */
export function grammarIn(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
  const pairs = tokenize(text).filter(({ kind }) => kind === "pair").map(({ word }) => word);
  const inEnglish = words.filter((word) => STOP_WORDS.has(word));
  const found = stopWordLists().map((list) => [
    ...words.filter((word) => list.includes(word)),
    ...pairs.filter((pair) => [pair, ...pair].some((part) => list.includes(part))),
  ]);
  const best = found.reduce((a, b) => b.length > a.length ? b : a);
  return new Set(
    best.length > inEnglish.length ? tokenize(best.join(" ")).map(({ term }) => term) : [],
  );
}
