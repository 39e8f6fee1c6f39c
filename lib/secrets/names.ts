/** What a variable, a field or a flag holds, by its name. */

/** A `key` may be a secret, but more often is none. */
export type NameKind = "password" | "token" | "key";

const PASSWORD =
  /(?:password|passwd|passphrase|passcode|passwort|contraseña|пароль|密码|パスワード)$|^(?:store|key|require)pass$|^pw$/;
const TOKEN = /(?:secret|token|apikey)$|^(?:credentials?|pat)$/;
/** The words before `pass` or `pwd` that make it a password. */
const LOGS_IN =
  /^(?:db|pg|\w*sql|redis|mongo|smtp|mail|ftp|ssh|admin|root|user|auth|store|key|master|\w*mq|ldap|proxy)$/;
/** Those before `key` that make it a token. */
const GUARDS =
  /^(?:api|access|secret|private|master|signing|encryption|licen[cs]e|account|app|auth|client|service|session|deploy|subscription|role)$/;
/** Those that make any of them public, a switch, or a pointer to one. */
const IS_OPEN =
  /^(?:pub|public|publishable|cache|primary|foreign|partition|sort|idempotency|object|row|routing|page|next|cursor|host|gpg|pull|existing|eos|bos|stop|pad|unk|cancellation|max|min|no|ask|with|show|has|is|forgot|skip)$/;
/** Words after it that leave it the secret, as in `SECRET_KEY_BASE`. */
const QUALIFIER = /^(?:base|value|old|new|prod|production|staging|dev|test|live|ci|\d+)$/;
/** And those that make it a fact about the secret. */
const ATTRIBUTE =
  /^(?:id|file|path|name|ur[li]|ref|dir|type|hash|length|count|policy|field|version|prefix|header|ttl|stdin|arn)$/;

function kindOfWord(word: string, before: string): NameKind | undefined {
  if (IS_OPEN.test(before)) return undefined;
  if (PASSWORD.test(word)) return "password";
  if (/pass$|pwd$/.test(word) && LOGS_IN.test(word.replace(/pass$|pwd$/, ""))) return "password";
  if (word === "pass" || word === "pwd") {
    return LOGS_IN.test(before) ? "password" : word === "pwd" ? "key" : undefined;
  }
  if (TOKEN.test(word) || (word === "key" && GUARDS.test(before))) return "token";
  return /^(?:key|auth|salt|session|sid)$/.test(word) ? "key" : undefined;
}

export function wordsOfName(name: string): string[] {
  return name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[\s_.-]+/).filter(Boolean);
}

/** Undefined for a name that is not a secret's. In prose, the word before it is part of it: "API key". */
export function kindOfName(name: string, wordBefore: string): NameKind | undefined {
  // A parser's token is a piece of source.
  if (/^token$/i.test(name) && /^(?:error|unexpected)$/i.test(wordBefore)) return undefined;
  const words = wordsOfName(name);
  const before = (at: number): string =>
    words[at - 1] ?? (name.toLowerCase() === "key" ? wordBefore.toLowerCase() : "");
  const at = words.findLastIndex((word, at) => kindOfWord(word, before(at)));
  const rest = words.slice(at + 1);
  if (at < 0 || rest.some((word) => ATTRIBUTE.test(word))) return undefined;
  return rest.every((word) => QUALIFIER.test(word))
    ? kindOfWord(words[at] ?? "", before(at))
    : "key";
}
