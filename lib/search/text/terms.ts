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
  kind: "word" | "identifier" | "cjk";
}

const CJK = "\\u3040-\\u30fa\\u30fc-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af";
const ASCII_RUNS = /\w+/g;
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
  unicodeRuns ??= new RegExp(`[${CJK}]+|(?:(?![${CJK}])[\\p{L}\\p{N}\\p{M}_])+`, "gu");
  return withoutAccents(text).match(unicodeRuns) ?? [];
}

const STARTS_CJK = new RegExp(`^[${CJK}]`);

/**
 * The words of a text in order. `camelCase` and `snake_case` give their parts and then the whole.
 * Chinese, Japanese and Korean give each pair of adjacent characters.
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
    if (/^[A-Z]?[a-z\d]*$/.test(run)) add(run, "word");
    else if (STARTS_CJK.test(run)) {
      for (let at = 0; at < Math.max(1, run.length - 1); at++) add(run.slice(at, at + 2), "cjk");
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

/** The term under which the lessons that name a file are indexed. No word can look like it. */
export function fileTerm(path: string): string {
  return `/${path.slice(path.lastIndexOf("/") + 1)}`;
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

/** The share of their terms that two texts have in common, from 0 to 1. */
export function overlap(a: Set<string>, b: Set<string>): number {
  const shared = a.intersection(b).size;
  return shared / (a.size + b.size - shared || 1);
}

/** From this overlap on, two lessons say nearly the same. */
export const NEAR_DUPLICATE = 0.7;
