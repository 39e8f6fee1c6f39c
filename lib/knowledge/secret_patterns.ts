export const REDACTED = "[REDACTED]";

export type Span = [start: number, end: number];

export interface SecretPattern {
  name: string;
  /** Ends with the secret, which is its last group that took part. */
  pattern: RegExp;
  /** Tells a secret from code or prose in the same position. */
  isSecret?: (value: string, match: string) => boolean;
}

/** A variable, a template, a mask or a stand-in word. */
function isPlaceholder(value: string): boolean {
  return /^(?:\$[a-z_({]|\$\d$|[<{[(]|%[\w(]|[*x.…]+$)/i.test(value) ||
    /^(?:your|my)[-_]|^(?:pass(?:word|wd)?|pwd|secret|token|redacted|example)$/i.test(value);
}

const CODE =
  /^(?:[\w.:?>-]+[([<]|[a-z_]+(?:(?:\??\.|::|->)[a-z_]\w*)+!?$|[=>!~@]|\.{0,2}\/[\w.-]+\/|\w+:\/\/)/i;
const NOT_A_VALUE =
  /^(?:true|false|null|nil|none|undefined|string|str|required|optional|\d{1,3})$/i;
const IDENTIFIER = /^(?:[a-z]+(?:[_-][a-z]+)+|[A-Z]+(?:_[A-Z\d]+)+|[a-z]+(?:[A-Z][a-z]+)+)$/;
const NAMES_A_SECRET = /pass|pwd|secret|token|key/i;

function looksRandom(value: string): boolean {
  return /\d/.test(value) && /[a-z]/i.test(value);
}

function isAssignedPassword(value: string, match: string): boolean {
  const operator = match.slice(0, -value.length);
  if (/[=:>]\s*["']$/.test(operator)) return value.trim() !== "";
  const isName = IDENTIFIER.test(value) && NAMES_A_SECRET.test(value);
  if (CODE.test(value) || NOT_A_VALUE.test(value) || isName) return false;
  // After "password: " or "password = ", a plain word is prose or a variable.
  return operator.endsWith("=") || /[\d!@#$%^&*+]/.test(value);
}

function isAssignedToken(value: string): boolean {
  return value.length >= 12 && looksRandom(value) && !CODE.test(value) && !/\s/.test(value) &&
    !/^[A-Z]+(?:_[A-Z\d]+)+$/.test(value);
}

const ASSIGNED = String.raw`["']?[ \t]{0,8}(?:=>|:=|[=:])[ \t]{0,8}` +
  String
    .raw`(?:"([^"\n]{1,512})(?=")|'([^'\n]{1,512})(?=')|([^\s"'\x60,;)]{0,512}[^\s"'\x60,;).]))`;

/** What secretlint misses. This table alone also guards the activity log. */
export const SECRET_PATTERNS: SecretPattern[] = [
  {
    name: "password assignment",
    pattern: new RegExp(`(?:pass(?:word|wd|phrase)|_pass|_pwd)${ASSIGNED}`, "gi"),
    isSecret: isAssignedPassword,
  },
  {
    name: "password flag",
    pattern: /--password ["']?([^\s"'`-][^\s"'`]{3,511})/g,
    isSecret: looksRandom,
  },
  {
    name: "token assignment",
    pattern: new RegExp(`(?:secret|token|(?:api|access|secret|private)[_-]?key)${ASSIGNED}`, "gi"),
    isSecret: isAssignedToken,
  },
  { name: "password in a URL", pattern: /:\/\/[^\s/:@]{0,128}:([^\s/]{1,256})(?=@[\w[])/g },
  {
    name: "bearer token",
    pattern: /\bBearer[ \t]+([\w.~+/-]{11,}[\w~+/-]=*)/gi,
    isSecret: (value) => /\d/.test(value) || /[a-z][A-Z].*[a-z][A-Z].*[a-z][A-Z]/.test(value),
  },
  { name: "basic credentials", pattern: /\bAuthorization["']?: ?["']?Basic ([a-z\d+/]{8,}=*)/gi },
  { name: "AWS key id", pattern: /\b((?:AKIA|ASIA)[A-Z\d]{16})\b/g },
  { name: "Google API key", pattern: /\b(AIza[\w-]{35})/g },
  {
    name: "prefixed token",
    pattern: /\b((?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|sk-|[sr]k_live_|npm_)[\w-]{20,})/g,
    isSecret: (value) => looksRandom(value) && /[a-z\d]{16}/i.test(value),
  },
  { name: "JSON web token", pattern: /(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,})/g },
  {
    name: "private key",
    pattern:
      /(-----BEGIN [A-Z ]{0,24}PRIVATE KEY-----(?:\s|\\n)+[\w+/=]{16}[\w+/=\s\\]*(?:-----END [A-Z ]{0,24}-----)?)/g,
  },
];

/** Where the table finds secrets. */
export function knownSecretSpans(text: string): Span[] {
  return SECRET_PATTERNS.flatMap(({ pattern, isSecret }) =>
    [...text.matchAll(pattern)].flatMap((match): Span[] => {
      const value = match.findLast((group) => group !== undefined) ?? "";
      const end = match.index + match[0].length;
      const found = !isPlaceholder(value) && (isSecret?.(value, match[0]) ?? true);
      return found ? [[end - value.length, end]] : [];
    })
  );
}

/** The text with one marker for each run of overlapping spans. */
export function maskSpans(text: string, spans: Span[]): string {
  let masked = "", position = 0;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (start >= position) masked += text.slice(position, start) + REDACTED;
    position = Math.max(position, end);
  }
  return masked + text.slice(position);
}

export function maskKnownSecrets(text: string): string {
  return maskSpans(text, knownSecretSpans(text));
}
