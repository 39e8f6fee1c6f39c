/**
 * Secrets that are known by the name before them. A literal value of a secret's variable, field or
 * flag goes, however wordy. In prose, only a value that cannot be a word goes.
 */
import { kindOfName, wordsOfName } from "./names.ts";
import type { Span } from "./shapes.ts";
import {
  cannotBeWord,
  isGrammar,
  isIdentifier,
  isMessage,
  isNoLiteral,
  looksRandom,
} from "./values.ts";

const KEYWORD =
  /pass|pwd?\b|pwd_|(?<=_)pat\b|secret|token|key|credential|auth|salt|session|\bsid\b|identified|密码|パスワード|пароль|contraseña/gi;
const AFTER_NAME = String.raw`^["'\x60*_\]\\]{0,3}`;
const OPERATOR = String
  .raw`[ \t]{0,8}(?:[=-]>(?=[ "'])|:= |:?\r?\n[ \t]{1,16}value:|:\r?\n(?= )|[=：]|:(?!:)|>(?=[^<\s]{1,200}<\/))(?:\*\*(?= ))?[ \t]{0,8}`;
const VERB =
  "(?: (?:for|of|on) [\\w .-]{1,30}?)? (?:is now|is set to|is|was|to|by|as|BY):? |是|为|は";
const GAP = String.raw`[ \t]{1,4}(?:\| )?|, (?=["'])|\((?=["'])`;
const JOINT = new RegExp(`${AFTER_NAME}(?:(${OPERATOR})|(${VERB})|${GAP})`);

interface Value {
  start: number;
  text: string;
  isQuoted: boolean;
}

/** A name with the value that follows it. */
interface Pair {
  name: string;
  /** The line before the name, and after the value. */
  before: string;
  after: string;
  operator: string;
  verb: string;
  value: Value;
}

const QUOTED = /^(\*\*|\\?["']|`|“)(?!\1)([^\n]{1,512}?)(?:\1|”)(?![\w$@#%^+=~])/;
const UNSPACED = /^[!-~¡-ɏ]{1,512}/;
/** The next field of a connection string or an address, or the end of an XML element. */
const NEXT_FIELD = /[;&,][A-Za-z][a-z_]{2,}(?:[A-Z][a-z]+)*=|<\/[A-Za-z][a-z]{2}/;
const CLOSING_PUNCTUATION = /["'`.,;:)\]}\\]+$/;

const OPEN_EMPHASIS = /(?:^|[\s(])\*{1,3}[^\s*][^*]*$/;

function lineBefore(text: string, at: number): string {
  return text.slice(Math.max(0, at - 200), at).replace(/^[^]*\n/, "");
}

/** The value at a place. A password can hold any symbol, so only a space is sure to end it. */
function valueAt(text: string, start: number): Value | undefined {
  const rest = text.slice(start, start + 520);
  const [, quote, quoted] = QUOTED.exec(rest) ?? [];
  if (quote && quoted) return { start: start + quote.length, text: quoted, isQuoted: true };
  let run = UNSPACED.exec(rest)?.[0].split(NEXT_FIELD)[0] ?? "";
  for (const mark of ["`", '"']) {
    const isOpen = lineBefore(text, start).split(mark).length % 2 === 0;
    if (isOpen && run.includes(mark)) run = run.slice(0, run.lastIndexOf(mark));
  }
  // In `**Password rotation:**`, the stars end the emphasis and are no part of the word.
  if (OPEN_EMPHASIS.test(lineBefore(text, start))) run = run.replace(/\*{1,3}[.,;:]?$/, "");
  const bare = run.replace(CLOSING_PUNCTUATION, "");
  const hasSymbols = /[^\w./+=-]/.test(bare) && looksRandom(bare) && !isNoLiteral(bare);
  return /\w/.test(bare) ? { start, text: hasSymbols ? run : bare, isQuoted: false } : undefined;
}

function pairAt(text: string, at: number, keyword: string): Pair | undefined {
  const lead = /[\w-]{0,60}$/.exec(text.slice(Math.max(0, at - 60), at))?.[0] ?? "";
  const tail = /^(?:[\w-]{0,60}[a-z\d])?/i.exec(text.slice(at + keyword.length, at + 80))?.[0] ??
    "";
  const end = at + keyword.length + tail.length;
  const [joint, operator = "", verb = ""] = JOINT.exec(text.slice(end, end + 300)) ?? [];
  const value = joint === undefined ? undefined : valueAt(text, end + joint.length);
  if (!value) return undefined;
  const valueEnd = value.start + value.text.length;
  const after = text.slice(valueEnd, valueEnd + 40);
  return {
    name: lead + keyword + tail,
    before: lineBefore(text, at - lead.length),
    after,
    operator,
    verb,
    value,
  };
}

function lastWord(text: string): string {
  return /(\w+) $/.exec(text)?.[1] ?? "";
}

/** Whether the text gives the value as code or a command would, and not as a sentence does. */
function isAssignment({ name, before, after, operator, verb, value }: Pair): boolean {
  const goesOn = /^ [a-z]/i.test(after) && !value.isQuoted;
  if (name.startsWith("-") && !operator) {
    const opensClause = !/\S/.test(before) || isGrammar(lastWord(before));
    return !verb && !isGrammar(value.text) && !(goesOn && opensClause);
  }
  // SQL, or a function's argument.
  if (!operator) {
    return value.isQuoted &&
      (/^[A-Z]+$/.test(name) || (!verb && wordsOfName(name).length > 1 && /^["']\)/.test(after)));
  }
  const isShellVariable = /^[A-Z\d_]+$/.test(name) && operator === "=";
  if (value.isQuoted || isShellVariable || name.startsWith("-")) return true;
  if (isIdentifier(value.text)) return false;
  if (operator.includes("=")) {
    // In `login(password=given)` or `token = next`, a bare word is a variable.
    return !(/(?:\(|, )$|\b(?:const|let|var) $/.test(before) ||
      (operator.includes(" ") && /^[;,)]/.test(after)));
  }
  // A label in a sentence, as in "the secret: field is optional".
  const isLabel = wordsOfName(name).length === 1 &&
    (goesOn || (/^token$/i.test(name) && /^[a-z]+$/i.test(value.text)));
  return !isLabel && !isGrammar(value.text);
}

/** An arrow is a hash's only before one quoted word, as in `'password' => 'x'`. Else it leads to a remedy. */
function isRemedy({ before, after, operator, value }: Pair): boolean {
  const isInHash = /^\S+$/.test(value.text) && /^["']/.test(after) &&
    (/['":]$/.test(before) || /^.\s*[,;)}\]]/.test(after));
  return /[=-]>/.test(operator) && !isInHash;
}

function isSecret(pair: Pair): boolean {
  const { name, before, operator, verb, value: { text } } = pair;
  const isLogin = (/^identified$/i.test(name) && /by/i.test(verb)) ||
    (/^pwd$/i.test(name) && before.endsWith(";"));
  const kind = isLogin ? "password" : kindOfName(name, lastWord(before));
  // Single quotes make a literal of what would else read as a call.
  const isQuotedCall = pair.after.startsWith("'") && operator === "=" && /^\w+\(\w+\)$/.test(text);
  const isAside = !operator && /^\([a-z]+$/.test(text);
  if (!kind || (isNoLiteral(text) && !isQuotedCall) || isMessage(text) || isAside) return false;
  if (!/[\p{L}\p{N}]/u.test(text) && text.length < 6) return false;
  const isRandom = text.length >= 12 && cannotBeWord(text) && looksRandom(text);
  // "Pin the token action to 3f9a1c0…" names a commit.
  const isHash = /^[\da-f]{7,64}$/.test(text) && /[a-f]/.test(text) && !operator.includes("=") &&
    (kind === "key" || verb.includes(" to"));
  if (isHash) return false;
  if (isRemedy(pair)) {
    return kind === "password" ? cannotBeWord(text) && !/[/=]/.test(text) : isRandom;
  }
  if (kind === "key") {
    return isRandom && text.length >= 16 &&
      (operator.includes("=") || /^[^-]*$|[A-Z].*[a-z].*[A-Z]/.test(text));
  }
  if (isAssignment(pair)) return true;
  if (kind === "password") return cannotBeWord(text);
  return operator || verb ? cannotBeWord(text) && !/^\d+$/.test(text) : isRandom;
}

export function namedSecretSpans(text: string): Span[] {
  return [...text.matchAll(KEYWORD)].flatMap(({ 0: keyword, index }): Span[] => {
    const pair = pairAt(text, index, keyword);
    return pair && isSecret(pair)
      ? [[pair.value.start, pair.value.start + pair.value.text.length]]
      : [];
  });
}
