/** Judges a value by itself: is it random, a word that someone chose, a stand-in, or code? */

const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const SHORT_WORD =
  /^(?:id|db|os|io|us|eu|in|to|of|is|my|on|pw|js|ts|v|cfg|ctx|pwd|jwt|ssh|tls|ssl|src|str|http|smtp)$/;
/** Below this share of letters in words, a value is taken for random. */
const WORDY_SHARE = 0.6;

function isWordLike(piece: string): boolean {
  const word = piece.toLowerCase();
  const isSpeakable = /[aeiouy]/.test(word) && !/[^aeiouy]{5}|q[^ul]|[jvxz][^aeiouyptc]/.test(word);
  return SHORT_WORD.test(word) || (word.length >= 3 && isSpeakable);
}

export function looksRandom(value: string): boolean {
  // A name may be numbered: `us-east-1`, `release_2024`.
  const unnumbered = value.replace(/(?<=[-_.:/])v?\d{1,4}(?=[-_.:/]|$)/g, "");
  const pieces = unnumbered.match(PIECE) ?? [];
  const inWords = pieces.filter(isWordLike).join("").length;
  const all = pieces.join("").length;
  // Chance makes a few speakable runs too, but short ones with changes of case between them.
  const isChoppy = pieces.length >= 6 && all / pieces.length < 3 && /^[a-z\d]+$/i.test(value);
  return /[a-z]/i.test(value) && (inWords < WORDY_SHARE * all || isChoppy);
}

const STAND_IN =
  /^(?:\$(?:\{|\(|\d$|env:|[A-Z_][A-Z\d_]*$|[a-z_]+$|[a-z]+(?:[A-Z][a-z]+)+$)|[<[][\w -]*(?:[>\]]|$)|\{\{|\{\w*\}|%\(?\w+[%)]|%s$|[*x.•…_-]+$|(?:your|my)[-_])|(?:\.\.\.|…|x{4}|X{4})$/;
const STAND_IN_WORD = /^(?:pass(?:word|wd)?|pwd|secret|token|redacted|example|value)$/i;

/** A variable, a template, a mask or a stand-in word. */
export function isPlaceholder(value: string): boolean {
  return STAND_IN.test(value) || STAND_IN_WORD.test(value) || value.startsWith("[REDACTED]");
}

const CODE =
  /^(?:[\w.:?>-]+[([<]|[a-z_]+(?:(?:\??\.|::|->)[a-z_]\w*)+!?$|[=>!~@:?]+[a-z_]*$|[.~]{0,2}\/[\w.-]+(?:\/|$)|\w+:\/\/|arn:)/i;

export function isCode(value: string): boolean {
  return CODE.test(value);
}

const SETTING =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|string|str|text|required|optional|hidden|await|new|\d{1,3})$/i;
const TECHNICAL_TERM =
  /^(?:sha|md|argon|pbkdf|base|utf|aes|rsa|ed|hs|rs|oauth|scram)[-_]?(?:sha-?)?\d|^v\d[\d.]*$|^\d{1,4}[-+ ]?[a-z]{1,10}$/i;
const MESSAGE =
  /\b(?:must|should|is|are|not|the|your|enter|invalid|required)\b.* | (?:must|is|not|required)\b/i;

/** What stands after the word "password" without being one: a switch, a type, a cipher, a message. */
export function describesPassword(value: string): boolean {
  return SETTING.test(value) || TECHNICAL_TERM.test(value) || MESSAGE.test(value);
}

/** Such as `new_value`, `DB_PASSWORD` or `hashedInput`. */
export function isIdentifier(value: string): boolean {
  return /^(?:[a-z]+(?:_[a-z]+)+|[A-Z]+(?:_[A-Z\d]+)+|[A-Z]?[a-z]+(?:[A-Z][a-z]+)+)$/.test(value);
}

/** A word with digits or symbols, as people make up passwords. */
export function looksChosen(value: string): boolean {
  return value.length >= 6 && /[a-z]/i.test(value) && /[\d!@#$%^&*+]/.test(value);
}
