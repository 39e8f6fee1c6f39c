import { basename } from "node:path";
import { stemmer } from "stemmer";
import { STOP_WORDS } from "./common_words.ts";

/** One searchable unit of a text. */
export interface Token {
  /** In lower case and without accents. */
  word: string;
  /** What is indexed: the word's stem. */
  term: string;
  /** As it was written, which for a part of an identifier is just that part. */
  written: string;
  kind: "word" | "identifier" | "pair";
}

/** Thai, Lao, Burmese, Khmer, Japanese, Chinese and Korean, whose words no space sets apart. */
const UNSPACED =
  "\\u0e01-\\u0edf\\u1000-\\u109f\\u1780-\\u17d3\\u3040-\\u30fa\\u30fc-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af";
const VERSION = String.raw`v?\d+(?:\.\d+)+`;
/** Without their signs, C++ and C# would be C. */
const LANGUAGE = String.raw`\b(?:(?:[CcGg]|clang)\+\+|[CcFf]#)`;
const ASCII_RUNS = new RegExp(`${VERSION}|${LANGUAGE}|\\w+`, "g");
const ASCII_PARTS = /[A-Z]{2,}s(?![a-z])|[A-Z\d]+(?![a-z])|[A-Z]?[a-z\d]+/g;
const MAX_WORD_LENGTH = 48;
const stems = new Map<string, string>();

function stem(word: string): string {
  let known = stems.get(word);
  if (known === undefined) stems.set(word, known = /^[a-z]{3,}$/.test(word) ? stemmer(word) : word);
  return known;
}

const UNACCENTED: Record<string, string> = {
  ß: "ss",
  ø: "o",
  ł: "l",
  đ: "d",
  æ: "ae",
  œ: "oe",
  ı: "i",
};

function withoutAccents(text: string): string {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC")
    .replace(/[ßøłđæœı]/gi, (letter) => UNACCENTED[letter.toLowerCase()] ?? letter);
}

let unicodeRuns: RegExp | undefined;

function runsOf(text: string): string[] {
  if (!/[\u0080-\uffff]/.test(text)) return text.match(ASCII_RUNS) ?? [];
  // Built on demand: compiling these classes would slow every start.
  unicodeRuns ??= new RegExp(
    `${VERSION}|${LANGUAGE}|[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}_])+`,
    "gu",
  );
  return withoutAccents(text).match(unicodeRuns) ?? [];
}

const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`);

/** Each two neighbouring characters, with their vowel and tone marks. */
function characterPairs(run: string): string[] {
  const characters = run.match(/\P{M}\p{M}*/gu) ?? [];
  return characters.length < 2
    ? characters
    : characters.slice(1).map((second, at) => characters[at] + second);
}

/**
 * The words of a text in order. `camelCase` and `snake_case` give their parts and then the whole.
 * A version stays whole. Scripts without spaces give each pair of adjacent characters.
 */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  const add = (written: string, kind: Token["kind"]): void => {
    const word = written.toLowerCase().replaceAll("_", "");
    if (word !== "" && word.length <= MAX_WORD_LENGTH && !STOP_WORDS.has(word)) {
      tokens.push({ word, term: stem(word), written, kind });
    }
  };
  for (const run of runsOf(text)) {
    if (/^[A-Z]?[a-z\d+#]*$/.test(run)) add(run, "word");
    else if (run.includes(".")) add(run.replace(/^v/, ""), "word");
    else if (STARTS_UNSPACED.test(run)) {
      for (const pair of characterPairs(run)) add(pair, "pair");
    } else {
      const parts = /^\w+$/.test(run) ? run.match(ASCII_PARTS) ?? [] : run.split("_");
      for (const part of parts) add(part, "word");
      if (parts.length > 1) add(run, "identifier");
    }
  }
  return tokens;
}

/** One token for each term. */
export function distinctTokens(tokens: Token[]): Token[] {
  return [...new Map(tokens.map((token) => [token.term, token])).values()];
}

/** The term under which the lessons that name a file, folder or glob are indexed. No word is like it. */
export function fileTerm(path: string): string {
  return /[*?{]/.test(path) ? "/*" : `/${basename(path)}`;
}

/** The term under which a lesson's tag is indexed. */
export function tagTerm(tag: string): string {
  return `#${tag.toLowerCase()}`;
}

/** Whether the word, or the word without a simple ending, is in the set. */
export function isAmong({ word }: Token, words: Set<string>): boolean {
  return [
    word,
    ...["s", "ed", "d", "ing"].flatMap((end) =>
      word.endsWith(end) ? word.slice(0, -end.length) : []
    ),
  ]
    .some((form) => words.has(form) || (form !== word && words.has(`${form}e`)));
}

export function isCharacterPair(term: string): boolean {
  return STARTS_UNSPACED.test(term);
}

/** The term of the lessons that are about one error, or about any that so many sessions have had. */
export function errorTerm(signatureOrSessions: string | number): string {
  return `!${signatureOrSessions}`;
}
