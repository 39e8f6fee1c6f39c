/** Which lessons are about a failure. Each line that complains is matched by itself. */

import { basename } from "node:path";
import { SHELL_PREFIX } from "../../failure/forms.ts";
import type { Failure } from "../../failure/read.ts";
import { normalize, signatureOfTest, wordsOf } from "../../failure/signature.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import { ownText } from "../../lesson/trailing_shell.ts";
import { sum } from "../../support/lists.ts";
import type { LessonIndex } from "../index/lesson_index.ts";
import { FAILURE_WORDS } from "../text/common_words.ts";
import { distinctTokens, errorTerm, isAmong, type Token, tokenize } from "../text/terms.ts";
import { type Candidate, nearBest } from "./choose.ts";
import { errorCodes, pairedTerms, pairsIn, sharedCode, termWeight } from "./evidence.ts";
import { isAboutOtherCause } from "./other_cause.ts";
import { search } from "./search.ts";
import { type Bar, FAILURE, WEIGHTS } from "./tuning.ts";

interface Wording {
  /** As it was written, paths and all. */
  text: string;
  tokens: Token[];
  /** Every word in order, the small ones too, with a space between and around them. */
  phrase: string;
}

interface ErrorLine extends Wording {
  /** It may say why the command failed, unlike a test's name or a finding about one line of code. */
  isCause: boolean;
  /** The term of the program that it says is missing. */
  subject?: string;
}

function wordingOf(text: string): Wording {
  const general = normalize(text);
  const words = general.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return { text, tokens: tokenize(general), phrase: ` ${words.join(" ")} ` };
}

const MAX_LINES = 12;
const MAX_CAUSES = 3;
const MISSING_PROGRAM = /(?<=command not found: )\S+|[\w.-]+(?=: (?:command )?not found)/;
/** The command that an error says to run. */
const REMEDY = /\b(?:run|try|use):? +[`'"]?([a-z][\w.-]* [a-z][\w:-]*)/i;

function toErrorLine(line: string, isCause: boolean): ErrorLine {
  // An opening such as "Error:" is dropped, since a lesson may leave it out of its quote.
  const text = line.replace(SHELL_PREFIX, "").replace(/^(?:error|fatal|[a-z]+:\d+): */i, "");
  const subject = tokenize(MISSING_PROGRAM.exec(text)?.[0] ?? "")[0]?.term;
  return { ...wordingOf(text), subject, isCause };
}

function weightOf(token: Token): number {
  return isAmong(token, FAILURE_WORDS) ? WEIGHTS.trivial : termWeight(token.term);
}

/**
 * The heaviest set of these words within one passage of a lesson. Across a long text, many occur by
 * chance.
 */
function closestTogether(shared: Token[], terms: string[]): Token[] {
  const passages = terms.flatMap((first, at) =>
    shared.some(({ term }) => term === first) ? [terms.slice(at, at + FAILURE.passageWords)] : []
  );
  return passages.map((passage) => shared.filter(({ term }) => passage.includes(term)))
    .reduce((a, b) => sum(b.map(weightOf)) > sum(a.map(weightOf)) ? b : a, []);
}

interface LineMatch {
  score: number;
  words: string[];
  /** The lesson has the whole line. */
  isWhole: boolean;
  /** It has the whole line, or much of it in the line's own phrases. */
  isQuoted: boolean;
}

/** How well a lesson matches one line, or 0. A quote counts for more than other words. */
function matchLine(
  line: ErrorLine,
  lesson: Wording,
  programs: Set<string>,
): LineMatch {
  const terms = lesson.tokens.map(({ term }) => term);
  const tokens = distinctTokens(line.tokens).sort((a, b) => weightOf(b) - weightOf(a));
  const paired = pairedTerms(pairsIn(line.tokens), ` ${terms.join(" ")} `);
  const shared = tokens.filter(({ term }) => terms.includes(term));
  const whole = sum(tokens.map(weightOf));
  const inPhrases = sum(shared.filter(({ term }) => paired.has(term)).map(weightOf));
  const inWords = sum(shared.map(weightOf));
  const reaches = (weight: number, { least, share }: Bar): boolean =>
    weight >= least && weight >= share * whole;

  const isVerbatim = lesson.phrase.includes(line.phrase) && reaches(inWords, FAILURE.verbatim) &&
    line.phrase.trim().split(" ").length >= FAILURE.verbatimWords;
  // Such as "no such file or directory: packages/cli", which says nothing without its path.
  const isExact = line.text.length >= FAILURE.exactCharacters && lesson.text.includes(line.text);
  const isQuoted = isExact || isVerbatim || reaches(inPhrases, FAILURE.phrases);
  const namesProgram = terms.slice(0, FAILURE.programWithinWords).some((term) =>
    programs.has(term) || term === line.subject
  );
  const nearby = closestTogether(shared, terms);
  const namesCause = nearby.some(({ term }) => term === line.subject) ||
    sum(nearby.filter(({ term }) => !programs.has(term)).map(weightOf)) >= FAILURE.besidesProgram;
  const isReworded = line.isCause && namesCause &&
    reaches(sum(nearby.map(weightOf)), namesProgram ? FAILURE.withProgram : FAILURE.words);
  const remedy = line.isCause ? REMEDY.exec(line.text)?.[1]?.toLowerCase() : undefined;
  const hasRemedy = remedy !== undefined &&
    remedy.split(" ").some((word) => programs.has(tokenize(word)[0]?.term ?? "")) &&
    lesson.text.toLowerCase().includes(remedy);
  const score = (isQuoted || isReworded ? (inPhrases + inWords) / (whole || 1) : 0) +
    Number(hasRemedy);
  return { score, words: shared.map(({ word }) => word), isWhole: isExact || isVerbatim, isQuoted };
}

/** The words by which errors that read alike differ: a code, a status, a port, and what they quote. */
function distinctionsOf(text: string): string[] {
  const quoted = normalize(text).match(/(?<!\w)(['"`])[^\s'"`]+['"`](?!\w)/g) ?? [];
  return [
    ...wordsOf(text).filter((word) => /\d{3}/.test(word)),
    ...quoted.slice(0, 1).flatMap(wordsOf),
  ];
}

/** How well a text quotes this very error, and not one that only reads like it. 0 where it does not. */
export function quoteScore(text: string, error: string): number {
  const { score, isWhole, isQuoted } = matchLine(
    toErrorLine(error, true),
    wordingOf(text),
    new Set(),
  );
  const own = new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const lacking = distinctionsOf(error).filter((word) => !own.has(word));
  const isOther = lacking.some((word) =>
    !/\d/.test(word) || [...own].some((other) => /\d{3}/.test(other))
  );
  const isClose = isWhole ||
    (isQuoted && score >= FAILURE.quoteScore && !isAboutOtherCause(text, error));
  return isClose && !isOther ? score || 1 : 0;
}

/** How much the unusual words weigh that two texts share. */
function sharedWeight(a: string, b: string): number {
  const terms = new Set(tokenize(a).map(({ term }) => term));
  return sum(distinctTokens(tokenize(b)).filter(({ term }) => terms.has(term)).map(weightOf));
}

export interface Explanation extends Candidate {
  score: number;
  /** It is about this very error. */
  isAbout: boolean;
}

/** Where a text starts to quote an error, or Infinity. */
export function quotePosition(text: string, error: string): number {
  const opening = toErrorLine(error, true).phrase.split(" ", 4).join(" ");
  const at = wordingOf(text).phrase.indexOf(opening);
  return at < 0 ? Infinity : at;
}

/** The lines that may say why. A test's name says only where. */
function errorLinesOf({ cause, others }: Failure): ErrorLine[] {
  const names = (cause.test ?? "").split(/ [>›] /).filter(Boolean);
  return [cause, ...cause.kind === "look" ? [] : others].slice(0, MAX_LINES).map((
    { text, kind, hasOwnCause = false },
    at,
  ) =>
    toErrorLine(
      hasOwnCause ? text : names.reduce((rest, name) => rest.replace(name, ""), text),
      kind === "error" || (kind === "guess" && at < MAX_CAUSES) || hasOwnCause,
    )
  );
}

/** By the signature that the lesson was stored with, or by what it quotes. */
function isAbout(lesson: Lesson, { cause, signature }: Failure, message: string): boolean {
  const text = ownText(lesson);
  const isNamedByTest = signatureOfTest(cause) === signature;
  if (lesson.error?.signature === signature && !isNamedByTest) return true;
  if (isAboutOtherCause(text, cause.text, cause.test)) return false;
  if (
    lesson.error && lesson.error.signature === signatureOfTest(cause) &&
    sharedWeight(text, message) >= FAILURE.besidesProgram
  ) return true;
  const hasEveryWord = new Set(wordsOf(cause.text)).isSubsetOf(new Set(wordsOf(text)));
  return quoteScore(text, cause.text) > 0 &&
    (!isNamedByTest || hasEveryWord || quoteScore(text, message) > 0);
}

export function lessonsForFailure(
  index: LessonIndex,
  failure: Failure,
): Explanation[] {
  const { cause, signature, commands } = failure;
  const lines = errorLinesOf(failure);
  const names = commands.flatMap((
    { words, runners },
  ) => [basename(words[0]?.written ?? ""), ...runners.map(({ name }) => name)]);
  const programs = new Set(tokenize(names.join(" ")).map(({ term }) => term));
  const tokens = [...tokenize(cause.test ?? ""), ...lines.flatMap((line) => line.tokens)];
  // A numbered code such as TS2307 is not enough, since a compiler gives it to many causes.
  const codes = new Map([...errorCodes(tokens)].filter(([code]) => !/\d/.test(code)));
  // A search takes only so many words, and a code must be among them.
  const query = [...tokens.filter(({ term }) => codes.has(term)), ...tokens];
  const hits = search(index, query, { limit: FAILURE.considered, isExact: true });
  const signed = [...new Set([signature, signatureOfTest(cause) ?? signature])]
    .flatMap((each) => index.docsWith(errorTerm(each)).slice(0, FAILURE.considered))
    .filter((doc) => !hits.some(({ number }) => number === doc))
    .flatMap((doc) => index.doc(doc) ?? []).map((doc) => ({ ...doc, matched: [] }));
  const judged = [...hits, ...signed].map((hit) => {
    const text = ownText(hit.lesson);
    const lesson = wordingOf(text);
    const best = lines.map((line) => ({ line, ...matchLine(line, lesson, programs) })).reduce((
      a,
      b,
    ) => b.score > a.score ? b : a);
    const code = sharedCode(hit, codes, index.count);
    const words = code ? [code, ...best.words] : best.words;
    const isOwn = isAbout(hit.lesson, failure, lines[0]?.text ?? "");
    const likeness = Math.max(best.score, isOwn ? FAILURE.aboutScore : 0) + (code ? 1 : 0);
    const mayExplain = likeness > 0 && cause.kind !== "look" &&
      !isAboutOtherCause(text, best.line.text, cause.test);
    return {
      ...hit,
      words,
      focus: words[0],
      score: isOwn || mayExplain ? likeness : 0,
      isAbout: isOwn,
    };
  });
  return nearBest(judged.filter(({ score }) => score > 0), FAILURE.nearBest);
}
