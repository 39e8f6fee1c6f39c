/** Finds the secrets that are known by the name before them, in code, commands, SQL and prose. */

import type { Span } from "./patterns.ts";
import {
  describesPassword,
  isCode,
  isIdentifier,
  isPlaceholder,
  looksChosen,
  looksRandom,
} from "./values.ts";

type Kind = "password" | "token" | "key";

/** How firmly the text says that the value belongs to the name. */
type Bond = "assigned" | "stated" | "adjacent";

interface Value {
  start: number;
  text: string;
  isQuoted: boolean;
}

const KEYWORD =
  "pass(?:word|wd|phrase|code|wort)?|pwd?|secret|token|key|credentials?|session|\\bsid|auth|salt|identified|密码|パスワード|пароль|contraseña";
const NAME_ENDING = "(?:[_-](?!key|token|secret|pass)[a-z\\d]{1,12}){0,2}";
const AFTER_NAME = "[\"'`*_\\]\\\\]{0,3}";
const OPERATOR =
  "[ \\t]{0,8}(?:[=-]>(?=[ \"'])|:= |:?\\r?\\n[ \\t]{1,16}value:|:\\r?\\n(?= )|[=:：]|>(?=[^<\\s]{1,200}<\\/))(?:\\*\\*(?= ))?[ \\t]{0,8}";
const VERB = "(?: (?:for|of|on) [\\w .-]{1,30}?)? (?:is now|is set to|is|was|to|by|as):? |是|为|は";
const GAP = "[ \\t]{1,4}(?:\\| )?|, (?=[\"'])|\\((?=[\"'])";
const NAMED = new RegExp(
  `(${KEYWORD})(${NAME_ENDING})${AFTER_NAME}(?:(${OPERATOR})|(${VERB})|${GAP})`,
  "gi",
);

const SAYS_WHERE_OR_WHAT =
  /id|file|path|name|ur[li]|ref|dir|type|hash|len|count|policy|field|version|prefix/i;
const LOGS_IN =
  /(?:db|pg|sql|redis|mongo|smtp|mail|ftp|ssh|admin|root|user|auth|store|key|require|master)[_.-]?$/i;
const GUARDS =
  /(?:api|access|secret|private|master|signing|encryption|licen[cs]e|account|app|auth|client|service|session|deploy|subscription)[ _.-]?$/i;
const IS_OPEN =
  /(?:pub|public|publishable|cache|primary|foreign|partition|sort|idempotency|object|row|routing|page|next|cursor|host|gpg|recv|hot|mon|by|com)[ _.-]?$/i;

function kindOf(before: string, keyword: string, ending: string): Kind | undefined {
  if (/^session$/i.test(keyword) && !/cookie/i.test(before)) return undefined;
  if (SAYS_WHERE_OR_WHAT.test(ending) || IS_OPEN.test(before)) return undefined;
  if (/^key$/i.test(keyword)) return GUARDS.test(before) ? "token" : "key";
  if (/^(?:auth|salt|session|sid)$/i.test(keyword)) return "key";
  const isPassword = /^(?:pass|pwd?)$/i.test(keyword)
    ? LOGS_IN.test(before) || (/^pwd$/i.test(keyword) && before.endsWith(";"))
    : !/secret|token|credential/i.test(keyword);
  return isPassword && ending === "" ? "password" : "token";
}

const QUOTED = /^(\*\*|\\?["']|`|“)(?!\1)([^\n]{1,512}?)(?:\1|”)(?![\w$@#%^+=~])/;
const UNSPACED = /^[!-~¡-ɏ]{1,512}/;
/** The next field of a connection string or an address, or the end of an XML element. */
const NEXT_FIELD = /[;&,][A-Za-z][a-z_]{2,}(?:[A-Z][a-z]+)*=|<\/[A-Za-z][a-z]{2}/;
const CLOSING_PUNCTUATION = /["'`.,;:)\]}\\]+$/;

/** The value at a place. A password can hold any symbol, so only a space is sure to end it. */
function valueAt(text: string, start: number): Value | undefined {
  const rest = text.slice(start, start + 520);
  const [, quote, quoted] = QUOTED.exec(rest) ?? [];
  if (quote && quoted) return { start: start + quote.length, text: quoted, isQuoted: true };
  let run = UNSPACED.exec(rest)?.[0].split(NEXT_FIELD)[0] ?? "";
  const line = text.slice(Math.max(0, start - 200), start).replace(/^[^]*\n/, "");
  for (const mark of ["`", '"']) {
    const isOpen = line.split(mark).length % 2 === 0;
    if (isOpen && run.includes(mark)) run = run.slice(0, run.lastIndexOf(mark));
  }
  const bare = run.replace(CLOSING_PUNCTUATION, "");
  const hasSymbols = /[^\w./+=-]/.test(bare) && looksRandom(bare);
  return bare ? { start, text: hasSymbols ? run : bare, isQuoted: false } : undefined;
}

function isGibberish(text: string, shortest: number): boolean {
  const isAddress =
    /^(?:[.~]{0,2}\/[a-z.][\w.-]*\/|\w+:\/\/|arn:|\$\{\w+[}:]|\[REDACTED\])|(?:\.\.\.|…|x{6}|X{6})$/
      .test(text);
  const isExpression = /^[a-z_$]+(?:\.[a-z_]\w*)*(?:[([][\w'".]*[)\]]?)?[,;)]*$/.test(text) &&
    /[.([]/.test(text);
  return text.length >= shortest && !/\s/.test(text) && !isAddress && !isExpression &&
    looksRandom(text);
}

function isPassword({ text, isQuoted }: Value, bond: Bond, isVariable: boolean): boolean {
  if (describesPassword(text) && text.length < 12) return false;
  if (isGibberish(text, 8)) return true;
  // In code that names its fields, symbols stand only at the joints.
  if (
    bond === "assigned" && text.length >= 12 && /^\S*[!#%&*@^~|]\S+$/.test(text) &&
    /\d|[a-z][A-Z]/.test(text)
  ) return true;
  if (isPlaceholder(text) || describesPassword(text) || (isCode(text) && !isQuoted)) return false;
  if (/^[a-z_.-]*(?:pass|pwd|secret)[a-z_.-]*$/i.test(text) && /[_.-]|[a-z][A-Z]/.test(text)) {
    return false;
  }
  if (bond === "assigned") return isQuoted || !(isIdentifier(text) || isVariable);
  return looksChosen(text) && !isIdentifier(text) && (bond === "stated" || isQuoted);
}

function isSecret(kind: Kind, value: Value, bond: Bond, isVariable: boolean): boolean {
  const { text } = value;
  if (kind === "password") return isPassword(value, bond, isVariable);
  if (kind === "token") {
    const isLongMix = text.length >= 12 && /^[a-z\d]+$/i.test(text) &&
      /[a-z]\d+[a-z]+\d|[a-z]\d{3}/i.test(text);
    if (bond !== "assigned" && describesPassword(text)) return false;
    return isGibberish(text, bond === "assigned" ? 10 : 12) || (bond !== "adjacent" && isLongMix);
  }
  const isMixedCase = /[a-z]/.test(text) && /[A-Z]/.test(text);
  return (bond === "assigned" || isMixedCase) && isGibberish(text, 16);
}

function bondOf(before: string, joint: RegExpExecArray, { isQuoted }: Value, text: string): Bond {
  const [whole, keyword = "", , operator, verb] = joint;
  const isFlag = /(?:^|\s)--?[\w-]*$/.test(before);
  const isSql = /^[A-Z]+$/.test(keyword) && text[joint.index + whole.length] === "'";
  if (isSql || (operator && (isQuoted || /^[=>]$/.test(operator)))) return "assigned";
  if (operator && /^[A-Z]+$/.test(keyword) && /[A-Z]_$/.test(before)) return "assigned";
  return operator || verb || isFlag ? "stated" : "adjacent";
}

export function namedSecretSpans(text: string): Span[] {
  return [...text.matchAll(NAMED)].flatMap((joint): Span[] => {
    const [whole, keyword = "", ending = ""] = joint;
    const before = text.slice(Math.max(0, joint.index - 40), joint.index);
    const kind = kindOf(before, keyword, ending);
    const value = kind && valueAt(text, joint.index + whole.length);
    if (!kind || !value) return [];
    // As in `login(user, password=given)`.
    const isVariable = /(?:\(|, )\w*$/.test(before) && /^[a-z]+$/.test(keyword + value.text);
    const found = isSecret(kind, value, bondOf(before, joint, value, text), isVariable);
    return found ? [[value.start, value.start + value.text.length]] : [];
  });
}
