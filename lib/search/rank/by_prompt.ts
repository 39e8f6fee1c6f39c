/** Which lessons are about the same thing as a prompt. When in doubt, none. */

import { MUST_CHECK } from "../../lesson/prefixes.ts";
import { sum } from "../../support/lists.ts";
import { headAndTail } from "../../support/text.ts";
import { type LessonIndex, termsIn } from "../index/lesson_index.ts";
import { EVERYDAY_WORDS, isPlainlyEnglish } from "../text/common_words.ts";
import { grammarIn } from "../text/other_languages.ts";
import { distinctTokens, isAmong, type Token, tokenize } from "../text/terms.ts";
import { typedText } from "../text/typed_text.ts";
import { type Candidate, type Match, nearBest, withWords } from "./choose.ts";
import { errorCodes, pairedTerms, pairsIn, rarity, sharedCode, termWeight } from "./evidence.ts";
import { type Hit, type QueryTerm, search, type SearchOptions } from "./search.ts";
import { PROMPT, WEIGHTS } from "./tuning.ts";

interface Judged extends Hit, Match {
  /** 1 is the least that is worth showing. */
  confidence: number;
}

export interface Request {
  tokens: Token[];
  /** The terms that are only grammar in the prompt's language. */
  grammar: Set<string>;
  /** How many lessons the store has. */
  count: number;
}

function weightOf(token: Token, { grammar }: Request): number {
  if (grammar.has(token.term)) return WEIGHTS.trivial;
  return termWeight(token.term) * (isAmong(token, EVERYDAY_WORDS) ? WEIGHTS.everyday : 1);
}

function isTopic({ token, frequency, isGuess }: QueryTerm, request: Request): boolean {
  return !isGuess && weightOf(token, request) >= PROMPT.topicWeight &&
    frequency >= PROMPT.topicLessons &&
    frequency <= PROMPT.topicShare * request.count;
}

/** How much more two texts of these lengths share by chance than two short ones. */
function byChance(promptSize: number, lessonTerms: string[]): number {
  const lessonSize = sum([...new Set(lessonTerms)].map(termWeight));
  return (promptSize + PROMPT.promptOffset) ** PROMPT.promptPower *
    (lessonSize + PROMPT.lessonOffset) ** PROMPT.lessonPower;
}

/** The weight of the shared words, divided by what chance would give. 1 or more passes. */
function judge(hit: Hit, request: Request, promptSize: number, promptPairs: string[]): Judged {
  const terms = termsIn(hit);
  const paired = pairedTerms(promptPairs, hit.terms);
  const matches = [...new Map(hit.matched.map((match) => [match.token.term, match])).values()].map(
    (match) => {
      const weight = weightOf(match.token, request) * (match.isGuess ? WEIGHTS.guess : 1);
      const standing = isTopic(match, request)
        ? PROMPT.topicFactor
        : Math.sqrt(rarity(match.frequency, request.count));
      const lead = 1 + PROMPT.leadBonus / (1 + terms.indexOf(match.term) / PROMPT.leadWords);
      const together = paired.has(match.term) ? PROMPT.pairFactor : 1;
      const repeated = terms.indexOf(match.term) < terms.lastIndexOf(match.term)
        ? PROMPT.repeatFactor
        : 1;
      return { word: match.token.word, worth: weight * standing * lead * together * repeated };
    },
  );

  const ease = hit.lesson.type === MUST_CHECK ? PROMPT.mustCheckShare : 1;
  const evidence = sum(matches.map(({ worth }) => worth));
  const isEnough = evidence >= PROMPT.leastEvidence * ease &&
    (matches.length > 1 || hit.matched.some((match) => isTopic(match, request)));
  const confidence = isEnough ? evidence / byChance(promptSize, terms) / (PROMPT.bar * ease) : 0;
  const focus = matches.toSorted((a, b) => b.worth - a.worth)[0]?.word;
  return { ...withWords(hit), focus, confidence };
}

function answering(hits: Hit[], request: Request): Judged[] {
  const size = sum(distinctTokens(request.tokens).map((token) => weightOf(token, request)));
  const pairs = pairsIn(request.tokens);
  const codes = errorCodes(request.tokens);
  const judged = hits.map((hit) => {
    const byWords = judge(hit, request, size, pairs);
    const code = sharedCode(hit, codes, request.count);
    return code ? { ...byWords, focus: code, confidence: 1 } : byWords;
  });
  if (judged.every(({ confidence }) => confidence < 1)) return [];
  // Confidence decides whether a lesson is shown, and the search's score decides the order.
  return nearBest(
    judged.filter(({ confidence }) => confidence >= PROMPT.companionShare),
    PROMPT.nearBest,
  );
}

export function lessonsForPrompt(
  index: LessonIndex,
  prompt: string,
  options: Pick<SearchOptions, "isExact" | "except"> = {},
): Candidate[] {
  const text = headAndTail(typedText(prompt), PROMPT.ends);
  const tokens = tokenize(text);
  const hits = search(index, tokens, { limit: PROMPT.considered, ...options });
  const found = answering(hits, { tokens, grammar: new Set(), count: index.count });
  if (found.length === 0 || isPlainlyEnglish(text)) return found;
  return answering(hits, { tokens, grammar: grammarIn(text), count: index.count });
}
