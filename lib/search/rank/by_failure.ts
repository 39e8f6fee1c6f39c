/** Which lessons are about a failure. Each line that complains is matched by itself. */

import { ownText } from "../../lesson/trailing_shell.ts";
import { complaintsIn, withoutParticulars } from "../../support/complaints.ts";
import type { ShellRun } from "../../support/shell_run.ts";
import { LessonIndex } from "../index/lesson_index.ts";
import { FAILURE_WORDS } from "../text/common_words.ts";
import { distinctTokens, isAmong, type Token, tokenize } from "../text/terms.ts";
import { type Candidate, nearBest } from "./choose.ts";
import { errorCodes, pairedTerms, pairsIn, sharedCode, sum, termWeight } from "./evidence.ts";
import { type Hit, search } from "./search.ts";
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

export interface Failure {
  lines: ErrorLine[];
  /** The terms of the programs that the command ran. */
  programs: Set<string>;
}

function wordingOf(text: string): Wording {
  const general = withoutParticulars(text);
  const words = general.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return { text, tokens: tokenize(general), phrase: ` ${words.join(" ")} ` };
}

/** How a shell or a runtime opens any complaint. A lesson may quote it without. */
const OPENING =
  /^(?:\(eval\)|(?:\S*\/)?(?:ba|z|da)?sh):(?:(?: line | |\w+:)?\d+:)? *|^(?:error|fatal): */i;
const MAX_LINES = 12;
const MAX_CAUSES = 3;
const PROGRAM =
  /(?:^|(?<!>)[;&|(] *)(?:\w+=\S* +|(?:sudo|npx|bunx|uvx|timeout \d+|python3? -m) +)*(?:\S*\/)?([\w-]+)/g;
const MISSING_PROGRAM = /(?<=command not found: )\S+|[\w.-]+(?=: (?:command )?not found)/;
const PLUMBING = /^(?:cd|tail|head|grep|echo|cat|ls|true|rm|sleep)$/;

export function readFailure({ command, output }: ShellRun): Failure {
  const lines = complaintsIn(output).slice(0, MAX_LINES).map(({ line, kind }, at) => {
    const text = line.replace(OPENING, "");
    return {
      ...wordingOf(text),
      subject: tokenize(MISSING_PROGRAM.exec(text)?.[0] ?? "")[0]?.term,
      isCause: kind === "error" || ((kind === "hint" || kind === "guess") && at < MAX_CAUSES),
    };
  });
  const names = [...command.slice(0, 500).matchAll(PROGRAM)].map(([, name = ""]) => name);
  const programs = tokenize(names.filter((name) => !PLUMBING.test(name)).join(" "));
  return { lines, programs: new Set(programs.map(({ term }) => term)) };
}

function weightOf(token: Token): number {
  return isAmong(token, FAILURE_WORDS) ? WEIGHTS.trivial : termWeight(token.term);
}

/** The weightiest of these words that one passage of a lesson has. A long text has many by chance. */
function closestTogether(shared: Token[], terms: string[]): Token[] {
  const passages = terms.flatMap((first, at) =>
    shared.some(({ term }) => term === first) ? [terms.slice(at, at + FAILURE.passageWords)] : []
  );
  return passages.map((passage) => shared.filter(({ term }) => passage.includes(term)))
    .reduce((a, b) => sum(b.map(weightOf)) > sum(a.map(weightOf)) ? b : a, []);
}

/** How well a lesson matches one line, or 0. A quote counts for more than other words. */
function matchLine(
  line: ErrorLine,
  lesson: Wording,
  programs: Set<string>,
): { score: number; words: string[] } {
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
  const score = isQuoted || isReworded ? (inPhrases + inWords) / whole : 0;
  return { score, words: shared.map(({ word }) => word) };
}

export function explaining(hits: Hit[], { lines, programs }: Failure, count: number): Candidate[] {
  const codes = errorCodes(lines.flatMap(({ tokens }) => tokens));
  const judged = hits.map((hit) => {
    const lesson = wordingOf(ownText(hit.lesson));
    const best = lines.map((line) => matchLine(line, lesson, programs))
      .reduce((a, b) => b.score > a.score ? b : a, { score: 0, words: [] });
    const code = sharedCode(hit, codes, count);
    const words = code ? [code, ...best.words] : best.words;
    return { ...hit, words, focus: words[0], score: best.score + (code ? 1 : 0) };
  });
  return nearBest(judged.filter(({ score }) => score > 0), FAILURE.nearBest);
}

export async function lessonsForFailure(index: LessonIndex, run: ShellRun): Promise<Candidate[]> {
  const failure = readFailure(run);
  const tokens = failure.lines.flatMap((line) => line.tokens);
  const codes = errorCodes(tokens);
  // A search takes only so many words, and a code must be among them.
  const query = [...tokens.filter(({ term }) => codes.has(term)), ...tokens];
  const hits = await search(index, query, { limit: FAILURE.considered, isExact: true });
  return explaining(hits, failure, index.count);
}
