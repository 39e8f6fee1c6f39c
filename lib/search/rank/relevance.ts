import type { ShellRun } from "../../support/shell_run.ts";
import { LessonIndex } from "../index/lesson_index.ts";
import { EVERYDAY_WORDS, FAILURE_WORDS } from "../text/common_words.ts";
import { distinctTokens, isAmong, type Token, tokenize } from "../text/terms.ts";
import { type Candidate, withWords } from "./choose.ts";
import { type Hit, inverseFrequency, type QueryTerm, search } from "./search.ts";

/** A long text says what it wants at its start or its end. */
function ends(text: string, length: number): string {
  return text.length <= 2 * length ? text : `${text.slice(-length)}\n${text.slice(0, length)}`;
}

export function promptTokens(prompt: string): Token[] {
  return tokenize(ends(prompt, 1500));
}

/** How little a word of this kind tells about the subject, against 1 for any other. */
const EVERYDAY = 0.3;
const NUMBER = 0.3;
const GUESS = 0.6;
const CHARACTER_PAIR = 0.6;
/** In a small store every word is rare or common by chance, so it counts as this much larger. */
const SMOOTHING = 20;

function weightOf(token: Token): number {
  if (isAmong(token, EVERYDAY_WORDS)) return EVERYDAY;
  if (/^(?:\d{1,2}|[a-z])$/.test(token.word)) return NUMBER;
  return token.kind === "cjk" ? CHARACTER_PAIR : 1;
}

/** 1 for a word that only one lesson has, and less for commoner ones. */
function rarity(frequency: number, count: number): number {
  return inverseFrequency(frequency, count + SMOOTHING) / inverseFrequency(1, count + SMOOTHING);
}

interface Evidence {
  /** The matched words, each counted by its kind. */
  words: number;
  /** And by its rarity too. */
  strength: number;
}

function evidenceOf(matched: QueryTerm[], count: number): Evidence {
  const evidence = { words: 0, strength: 0 };
  for (
    const { token, frequency, isGuess } of new Map(matched.map((m) => [m.token.term, m])).values()
  ) {
    const weight = weightOf(token) * (isGuess ? GUESS : 1);
    evidence.words += weight;
    evidence.strength += weight * rarity(frequency, count);
  }
  return evidence;
}

function sizeOf(tokens: Token[]): number {
  return distinctTokens(tokens)
    .reduce((sum, token) => sum + weightOf(token), 0);
}

/** A name from code, such as ECONNRESET, TS2339, ERR_REQUIRE_ESM or KeyGeometryError. */
const ERROR_CODE =
  /^(?:E[A-Z]{4,}|[A-Z]{1,6}\d{3,6}|\d\d[A-Z]\d\d|[A-Z]+(?:_[A-Z\d]+)+|(?:[A-Z][a-z]*){2,}(?:Error|Exception))$/;

function isRareCode({ token, frequency, isGuess }: QueryTerm, count: number): boolean {
  return !isGuess && ERROR_CODE.test(token.written) && frequency <= Math.max(5, count / 100) &&
    !isAmong(token, FAILURE_WORDS);
}

/** A hit's score, which is higher for words that are early, together or often, in rare words. */
function prominence({ score, matched }: Hit, count: number): number {
  const total = (worth: typeof rarity): number =>
    matched.reduce((sum, { frequency }) => sum + worth(frequency, count), 0);
  return score / total(inverseFrequency) * total(rarity);
}

/** Hits far below the best are noise beside it. */
function nearBest(hits: Hit[]): Hit[] {
  return hits.filter(({ score }) => score >= 0.4 * (hits[0]?.score ?? 0));
}

/**
 * The hits that are about the same thing as a prompt: they share more than one telling word with
 * it, and not just in passing. The more of the prompt is left over, the likelier that is chance,
 * so the bars rise.
 */
export function answeringPrompt(hits: Hit[], tokens: Token[], count: number): Hit[] {
  const size = sizeOf(tokens);
  return nearBest(hits.filter((hit) => {
    if (hit.matched.some((term) => isRareCode(term, count))) return true;
    const { words, strength } = evidenceOf(hit.matched, count);
    const leftOver = Math.log(Math.max(1, size - words + 1));
    return words >= 1.5 && strength >= 0.5 + 0.3 * leftOver &&
      prominence(hit, count) >= 0.95 + 0.6 * leftOver;
  }));
}

export interface FailureQuery {
  tokens: Token[];
  /** The terms that come from the output rather than from the command alone. */
  errorTerms: Set<string>;
}

/** The distinctive words of a failed command and its output. Error codes come first. */
export function failureQuery(command: string, output: string): FailureQuery {
  const isTelling = (token: Token): boolean =>
    !/^\d{1,2}$|^.$/.test(token.word) && !isAmong(token, FAILURE_WORDS);
  // The folders of an absolute path say where the machine keeps things, not what went wrong.
  const read = (text: string): Token[] =>
    tokenize(text.replace(/(?<![\w.-])(?:\/[\w@.-]+)+\//g, " ")).filter(isTelling);
  const complaints = ends(output, 50_000).split("\n").filter((line) =>
    /error|fail|fatal|panic/i.test(line)
  );
  const fromError = read(`${complaints.join("\n").slice(0, 1000)}\n${ends(output, 1000)}`);
  const codes = fromError.filter(({ written }) => ERROR_CODE.test(written));
  return {
    tokens: [...codes, ...read(command.slice(0, 300)), ...fromError],
    errorTerms: new Set(fromError.map(({ term }) => term)),
  };
}

/** The hits that are about a failure: by one rare error code, or by several words of the error. */
export function explainingFailure(
  hits: Hit[],
  { tokens, errorTerms }: FailureQuery,
  count: number,
): Hit[] {
  const bar = 1.2 + 0.3 * Math.log(Math.max(1, sizeOf(tokens)));
  const ofError = ({ matched }: Hit): QueryTerm[] =>
    matched.filter(({ term }) => errorTerms.has(term));
  const byCode = hits.filter((hit) => ofError(hit).some((term) => isRareCode(term, count)));
  const byWords = hits.filter((hit) =>
    evidenceOf(ofError(hit), count).words >= 2 && evidenceOf(hit.matched, count).strength >= bar
  );
  return [...new Set([...byCode, ...nearBest(byWords)])];
}

const CONSIDERED = 12;

export async function lessonsForPrompt(index: LessonIndex, prompt: string): Promise<Candidate[]> {
  const tokens = promptTokens(prompt);
  return answeringPrompt(await search(index, tokens, { limit: CONSIDERED }), tokens, index.count)
    .map(withWords);
}

export async function lessonsForFailure(
  index: LessonIndex,
  { command, output }: ShellRun,
): Promise<Candidate[]> {
  const query = failureQuery(command, output);
  const hits = await search(index, query.tokens, { limit: 2 * CONSIDERED, isExact: true });
  return explainingFailure(hits, query, index.count).map(withWords);
}
