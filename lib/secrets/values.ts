/** Judges a value by itself: does it only stand for a secret, and could it be a word? */

const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const SHORT_WORD =
  /^(?:id|db|os|io|us|eu|in|to|of|is|my|on|pw|js|ts|v|cfg|ctx|pwd|jwt|ssh|tls|ssl|src|str|http|smtp)$/;
/** Below this share of letters in words, a value is taken for random. */
const WORDY_SHARE = 0.6;

function isSpeakable(piece: string): boolean {
  const word = piece.toLowerCase();
  return SHORT_WORD.test(word) ||
    (word.length >= 3 && /[aeiouy]/.test(word) &&
      !/[^aeiouy]{5}|q[^ul]|[jvxz][^aeiouyptc]/.test(word));
}

export function looksRandom(value: string): boolean {
  // A name may be numbered: `us-east-1`, `release_2024`.
  const pieces = value.replace(/(?<=[-_.:/])v?\d{1,4}(?=[-_.:/]|$)/g, "").match(PIECE) ?? [];
  const inWords = pieces.filter(isSpeakable).join("").length;
  const all = pieces.join("").length;
  // Chance makes a few speakable runs too, but short ones with changes of case between them.
  const isChoppy = pieces.length >= 6 && all / pieces.length < 3 && /^[a-z\d]+$/i.test(value);
  return /[a-z]/i.test(value) && (inWords < WORDY_SHARE * all || isChoppy);
}

const REFERENCES = [
  // A variable.
  /^\$(?:\{\W*[a-zA-Z]|\([a-z<]|\d$|env:|[A-Z_][A-Z\d_]*$|[a-z_]+(?:[A-Z][a-z]+)*$)|^%\(?\w+[%)]s?$|^%s$|^#\{\w/,

  // A template, a mask or a stand-in.
  /^[<[][\w -]*(?:[>\]]|$)(?![\w!#$%&*+@^])|^\{\{|^\{\w*\}|^[*x.•…_-]+$|(?:\.\.\.|…|x{4}|X{4}|-)$|^your[-_]/i,
  // Code.
  /^[a-z_$][a-z_]*(?:[A-Z][a-z]+)*(?:(?:\??\.|::|->)[a-zA-Z_]+)*[([<](?:[\w"'.,()[\]<>]*|"[^"]*)$/,
  /^(?:process\.env|os\.environ|secrets|vars?|env|config|settings)\.[\w.]+!?$|^(?:[A-Z][a-z]+)+(?:(?:\.|::)\w+)+\([\w"'.,()]*$|^(?:[A-Z][a-z]+|ENV)+[([<][\w"'.,()[\]<>]*$|^[=>!~@:?&*]+[a-z_]*$/,
  // A place.
  /^[.~]{0,2}\/[a-z.][\w.-]*(?:\/[\w./-]*)?$|^[a-z]+:\/\/|^arn:|^(?:id|src|env|file)[=:][\w./~-]+(?:,|$)/,
];

/** A name that calls itself the secret, or a value of some kind, such as `new_value` or `SecretStr`. */
const SELF_DESCRIBING =
  /^(?:pass(?:word|wd|phrase)?|pwd|secret|token|key|credentials?|value|input|hash(?:ed)?|env|config|field|here)$/i;

const FILLER = /^(?:my|the|a|new|old|current|given|api|db|access|auth|client|user|str|some)$/i;

/** What an option takes, what a type is called, and the logins that images ship with. */
const KEYWORD =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|string|str|text|bytes|buffer|number|any|required|optional|hidden|empty|unset|await|new|read|write|include|omit|same-origin|inherit|auto|prompt|redacted|example|dummy|fake|test|dev|local|changeme|postgres|mysql|redis|root|admin|guest|user|minioadmin|keycloak|neo4j|\d{1,3})$/i;

/** Such as `27017:27017`, `1000:1000` or `0.0.0.0:8080`. */
const PORTS = /^(?:localhost|[\d.]+)(?::\d{1,5})+(?:\/\w+)?$/;

/** It tells the reader what to fill in, also after a token's prefix, as `ntn_your_token_here` does. */
function isPlaceholder(words: string[]): boolean {
  const [last = "", beforeLast = ""] = words.toReversed();
  const isAddressed = words.some((word) => /^your$/i.test(word));
  return isAddressed
    ? SELF_DESCRIBING.test(last)
    : /^here$/i.test(last) && SELF_DESCRIBING.test(beforeLast);
}

/** Whether it is no secret itself, whatever it is assigned to. */
export function isNoLiteral(value: string): boolean {
  const words = /^[a-z_.-]+$/i.test(value) ? value.match(PIECE) ?? [] : [];
  return KEYWORD.test(value) || PORTS.test(value) || value.startsWith("[REDACTED]") ||
    REFERENCES.some((form) => form.test(value)) || isPlaceholder(words) ||
    (words.length > 0 && words.every((word) => SELF_DESCRIBING.test(word) || FILLER.test(word)));
}

/** Whether code would read it as a name: a constant, a member, or a variable that says what it holds. */
export function isIdentifier(value: string): boolean {
  return /^[A-Z]+(?:_[A-Z\d]+)+$/.test(value) ||
    /^[a-z_]+(?:(?:\??\.|::|->)[a-z_]{2,}!?)+$/i.test(value) ||
    (/^[a-z_]+$/i.test(value) &&
      (value.match(PIECE) ?? []).some((word) => SELF_DESCRIBING.test(word)));
}

const ALGORITHM =
  /^(?:sha|md|argon|pbkdf|[bs]crypt|base|utf|aes|rsa|ed|secp|curve|chacha|poly|blake|oauth|scram|int|uint|uuid)v?\d/i;
/** Such as `v2`, `pg15`, `P256`, `k8s`, `2FA` or `12chars`. */
const SHORT_TERM = /^(?:[a-z]{0,3}\d{1,4}[a-z]?|\d{1,4}[a-z]+)$/i;

/** Whether no sentence would have it as a word, a term or a name made of those. */
export function cannotBeWord(value: string): boolean {
  if (value.length < 6 || /\s/.test(value)) return false;
  const isWord = (part: string): boolean =>
    ALGORITHM.test(part) || SHORT_TERM.test(part) ||
    (/^[\p{L}'’]*$/u.test(part) && !(part.length >= 10 && looksRandom(part)));
  return !value.replace(/[!?]+$/, "").split(/[-_./:]/).every(isWord);
}

const GRAMMAR =
  /^(?:a|an|the|to|of|in|on|at|by|for|from|with|without|via|and|or|if|as|is|are|was|be|not|can't|cannot|must|should|will|it|this|that|your|use|pass|enter|invalid|wrong|flag|option|argument|instead)$/i;

export function isGrammar(word: string): boolean {
  return GRAMMAR.test(word);
}

/** Such as "can't be blank", unlike a passphrase. */
export function isMessage(value: string): boolean {
  return value.includes(" ") &&
    value.split(/[\s:,.]+/).some((word) => isGrammar(word) || SELF_DESCRIBING.test(word));
}
