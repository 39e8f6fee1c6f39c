/** Whether a request has the words of a rule, in any order or inflection. */

import { STOP_WORDS } from "../search/text/common_words.ts";
import { isCharacterPair, tokenize } from "../search/text/terms.ts";
import { typedText } from "../search/text/typed_text.ts";
import { headAndTail } from "../support/text.ts";
import type { Rule } from "./rule.ts";

const READ_CHARACTERS = 20_000;

function stemsOf(text: string): Set<string> {
  const grammar = text.toLowerCase().match(/[a-z]+/g)?.filter((word) => STOP_WORDS.has(word)) ?? [];
  return new Set([
    ...tokenize(text).filter(({ kind }) => kind !== "identifier").map(({ term }) => term),
    ...grammar,
  ]);
}

export function hasTellingWord(pattern: string): boolean {
  return tokenize(pattern).length > 0;
}

export function requestMatcher(prompt: string): (words: string) => boolean {
  const text = headAndTail(typedText(prompt), READ_CHARACTERS);
  const stems = stemsOf(text).union(new Set(tokenize(text).map(({ term }) => term)));
  // A script without spaces has words of one character, which no pair of them equals.
  return (words) =>
    [...stemsOf(words)].every((stem) =>
      stems.has(stem) || (isCharacterPair(stem) && text.includes(stem))
    );
}

export function meetsRequest(
  { pattern, unless }: Rule,
  hasWords: (words: string) => boolean,
): boolean {
  return hasWords(pattern) && !unless?.some(hasWords);
}
