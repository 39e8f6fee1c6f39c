import type { Doc, LessonIndex } from "../index/lesson_index.ts";
import { EVERYDAY_WORDS } from "../text/common_words.ts";
import { distinctTokens, isAmong, tagTerm, type Token, tokenize } from "../text/terms.ts";
import { RANKING } from "./tuning.ts";
import { intendedWords } from "./typos.ts";

/** A word of the query, as the index knows it. */
export interface QueryTerm {
  token: Token;
  term: string;
  /** How many lessons hold the term. */
  frequency: number;
  /** The term is a guess at what the word meant. */
  isGuess: boolean;
}

export interface Hit extends Doc {
  score: number;
  matched: QueryTerm[];
}

export interface SearchOptions {
  limit: number;
  /** Only these docs are considered. */
  among?: number[];
  /** The ids of the lessons that are left out. */
  except?: Set<string>;
  /** A word also finds the lessons that have it only as a tag, after all others. */
  withTags?: boolean;
  /** No word is taken for a typo: programs do not make them. */
  isExact?: boolean;
}

export function inverseFrequency(frequency: number, count: number): number {
  return Math.log(1 + (count - frequency + 0.5) / (frequency + 0.5));
}

/** Adds a term's BM25 share to the scores, and returns how many lessons hold the term. */
function addScores(
  scores: Float32Array,
  index: LessonIndex,
  postings: Uint32Array,
  weight: number,
): number {
  const { lengths } = index;
  const { saturation, lengthShare } = RANKING;
  const perTerm = saturation * lengthShare / index.averageLength;
  let frequency = 0;
  for (let at = 0; at < postings.length; at++) if (lengths[(postings[at] ?? 0) >>> 8]) frequency++;
  const full = weight * inverseFrequency(frequency, index.count) * (saturation + 1);
  for (let at = 0; at < postings.length; at++) {
    const posting = postings[at] ?? 0;
    const doc = posting >>> 8;
    const count = posting & 255;
    const length = lengths[doc] ?? 0;
    if (length > 0) {
      scores[doc] = (scores[doc] ?? 0) +
        full * count / (count + saturation * (1 - lengthShare) + perTerm * length);
    }
  }
  return frequency;
}

function guessesFor(index: LessonIndex, token: Token): string[] {
  if (token.kind === "pair") {
    return token.word.length === 1 ? index.termsStartingWith(token.word) : [];
  }
  if (isAmong(token, EVERYDAY_WORDS)) return [];
  const words = intendedWords(index, token.word, RANKING.guessesPerWord);
  return words.flatMap(tokenize).map(({ term }) => term);
}

function scoreTerms(
  scores: Float32Array,
  index: LessonIndex,
  tokens: Token[],
  corrections: number,
): QueryTerm[] {
  const found = new Map<string, QueryTerm>();
  const score = (token: Token, term: string, isGuess: boolean): boolean => {
    if (found.has(term)) return true;
    const frequency = addScores(
      scores,
      index,
      index.postings(term),
      isGuess ? RANKING.guessWeight : 1,
    );
    if (frequency > 0) found.set(term, { token, term, frequency, isGuess });
    return frequency > 0;
  };
  const distinct = distinctTokens(tokens).slice(0, RANKING.maxTerms);
  const unknown = distinct.filter((token) => !score(token, token.term, false));
  for (const token of unknown.slice(0, corrections)) {
    for (const term of guessesFor(index, token)) score(token, term, true);
  }
  return [...found.values()];
}

/** The docs with the highest scores above 0, best first. */
function bestDocs(scores: Float32Array, limit: number): number[] {
  const byScore = (a: number, b: number): number => (scores[b] ?? 0) - (scores[a] ?? 0);
  let best: number[] = [];
  let bar = 0;
  // From the last indexed, so that among equals the newer lessons stay.
  for (let doc = scores.length - 1; doc >= 0; doc--) {
    if ((scores[doc] ?? 0) > bar && best.push(doc) >= 2 * limit) {
      best = best.sort(byScore).slice(0, limit);
      bar = scores[best[limit - 1] ?? 0] ?? 0;
    }
  }
  return best.sort(byScore).slice(0, limit);
}

/** Each pair of neighbouring query words, as it would stand in a doc's terms, with its worth. */
function wordPairs(tokens: Token[], terms: QueryTerm[], count: number): Map<string, number> {
  const byWord = new Map(terms.toReversed().map((term) => [term.token.term, term]));
  const pairs = new Map<string, number>();
  for (let at = 1; at < tokens.length; at++) {
    const first = byWord.get(tokens[at - 1]?.term ?? "");
    const second = byWord.get(tokens[at]?.term ?? "");
    if (!first || !second) continue;
    const rarer = Math.min(first.frequency, second.frequency);
    pairs.set(` ${first.term} ${second.term} `, RANKING.pairBonus * inverseFrequency(rarer, count));
  }
  return pairs;
}

/** What a doc gains for having the query's words early, and in the query's order. */
function bonusFor(text: string, words: Map<string, number>, pairs: Map<string, number>): number {
  let bonus = 0;
  for (const [word, worth] of words) {
    const at = text.indexOf(word);
    if (at >= 0) bonus += worth / (1 + at / RANKING.leadCharacters);
  }
  for (const [pair, worth] of pairs) if (text.includes(pair)) bonus += worth;
  return bonus;
}

/** Ranks lessons by BM25 over stems, with typos corrected, and then by where the words stand. */
export function search(
  index: LessonIndex,
  tokens: Token[],
  options: SearchOptions,
): Hit[] {
  let scores = new Float32Array(index.lengths.length);
  const terms = scoreTerms(scores, index, tokens, options.isExact ? 0 : RANKING.maxCorrected);
  for (const { word } of options.withTags ? tokens.slice(0, RANKING.maxTerms) : []) {
    addScores(scores, index, index.postings(tagTerm(word)), RANKING.tagWeight);
  }
  if (options.among) {
    const all = scores;
    scores = new Float32Array(all.length);
    for (const doc of options.among) scores[doc] = all[doc] ?? 0;
  }
  for (const doc of index.docsWithIds(options.except ?? [])) scores[doc] = 0;
  const pairs = wordPairs(tokens, terms, index.count);
  const words = new Map(
    terms.map((
      { term, frequency },
    ) => [` ${term} `, RANKING.leadBonus * inverseFrequency(frequency, index.count)]),
  );
  const ranked = bestDocs(scores, Math.max(RANKING.shortlist, options.limit)).map((doc) => {
    return { doc, score: (scores[doc] ?? 0) + bonusFor(index.termsOf(doc), words, pairs) };
  }).sort((a, b) => b.score - a.score).slice(0, options.limit);
  return ranked.flatMap(({ doc, score }): Hit[] => {
    const found = index.doc(doc);
    return found
      ? [{
        ...found,
        score,
        matched: terms.filter(({ term }) => found.terms.includes(` ${term} `)),
      }]
      : [];
  }).sort((a, b) => b.score - a.score || b.lesson.ts - a.lesson.ts);
}
