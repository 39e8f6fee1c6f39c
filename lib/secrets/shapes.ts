/** Secrets that are known by their own shape, or by the program that takes them. */
import { cannotBeWord, isGrammar, isNoLiteral, looksRandom } from "./values.ts";

export type Span = [start: number, end: number];

export interface SecretPattern {
  name: string;
  /** Ends with the secret, which is its last group that took part. */
  pattern: RegExp;
  /** Tells a secret from code or prose in the same position. */
  isSecret?: (value: string) => boolean;
}

/** A shell word, without its quotes. */
const WORD = String
  .raw`(?:'([^'\n]{3,200})(?=')|"([^"\n]{3,200})(?=")|([^\s"'\x60]{2,200}[^\s"'\x60.,;)]))`;

function flagOf(programs: string, flag: string): RegExp {
  return new RegExp(String.raw`\b(?:${programs})\b[^\n|;&\x60]{0,200}? ${flag}${WORD}`, "g");
}

const TOKEN_PREFIXES =
  "gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-|xox[abeoprs]-|xapp-|sk-|[sr]k_(?:live|test)_|whsec_|" +
  "npm_|pypi-|hf_|shp(?:at|ss|ca|pa)_|do[opr]_v1_|dckr_pat_|lin_api_|ntn_|sbp_|gsk_|xai-|pplx-|r8_|" +
  "hv[sbr]\\.|SG\\.|ya29\\.|GOCSPX-|sntry[su]_|gl(?:sa|c)_|PMAK-|ATATT|AGE-SECRET-KEY-|figd_|ops_ey|" +
  "vc[pciark]_|dapi(?=[\\da-f]{32})|cf(?:k|ut|at)_|tskey-";

function isNoWord(value: string): boolean {
  return !isGrammar(value) && !value.startsWith("-");
}

export const SECRET_PATTERNS: SecretPattern[] = [
  {
    name: "user and password flag",
    pattern:
      /\b(?:curl|http|xh)\b[^\n|;`]{0,300}? (?:-[a-zA-Z]*[uU]|-a|--(?:proxy-)?user)[ =]?["']?(?![\d.]+:\d)[^\s:"']{0,64}:([^\s"'`]{2,200}[^\s"'`.,;)])/g,
  },
  {
    name: "user and password",
    pattern:
      /\b(?:(?:log|sign)(?:ged|ed)?[ -]?in(?: as| with| is)?|cred(?:ential)?s(?: are)?|account):? `?[\w.@-]{2,64}(?::(?!\/)| ?\/ ?)([^\s"'`]{2,200}[^\s"'`.,;)])/gi,
    isSecret: cannotBeWord,
  },
  {
    name: "joined password flag",
    pattern: flagOf("mysql\\w*|mariadb[\\w-]*|7za?", "-p(?!ager|ort|rotocol)"),
  },
  {
    name: "short password flag",
    pattern: flagOf(
      "sshpass|(?:docker|podman|az|oc|registry) login|mongo(?:sh|dump|restore)?(?= )",
      "-p ?",
    ),
    isSecret: isNoWord,
  },
  {
    name: "other password flag",
    pattern: flagOf("redis-cli|sqlcmd|ldap[a-z]+|unzip", "(?:(?<=redis-cli.*)-a|-[Pw]) "),
    isSecret: isNoWord,
  },
  {
    name: "password flag after a user flag",
    pattern: new RegExp(String.raw` (?:-u|--user(?:name)?)[ =]\S{1,64} -p ${WORD}`, "g"),
    isSecret: (value) => cannotBeWord(value) && !/[/:]/.test(value),
  },
  { name: "password in a DSN", pattern: /(?<![\w/])\w{1,64}:([^\s/@]{1,128})(?=@(?:tcp|unix)\()/g },
  {
    name: "piped password",
    pattern: new RegExp(
      String
        .raw`\b(?:echo|printf)(?: -n| ['"]?%s['"]?)? ${WORD}(?=['"]? ?\|[^\n|;&]{0,200}(?:--password-stdin|--with-token|sudo -S))`,
      "g",
    ),
  },
  {
    name: "OpenSSL's password",
    pattern: new RegExp(String.raw` -pass(?:in|out|word)? pass:${WORD}`, "g"),
  },
  {
    name: "webhook address",
    pattern: /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,})/g,
    isSecret: looksRandom,
  },
  {
    name: "secret argument",
    pattern: flagOf("vault|ssh-keygen|htpasswd|gh secret", "(?:login|-N|-b\\w* \\S+ \\S+|--body) "),
    isSecret: (value) => isNoWord(value) && cannotBeWord(value),
  },
  { name: "signed address", pattern: /[?&](?:sig|X-Amz-Signature)=([\w%+/=-]{20,})/g },
  {
    name: "key in a URL",
    pattern: /:\/\/([\w-]{20,128})(?=@\w|:x-oauth-basic@)/g,
    isSecret: looksRandom,
  },
  {
    name: "password in a URL",
    pattern: /:\/\/([^\s/:@]{0,128}):(?!\1@)([^\s/]{1,256})(?=@(?!sha256)[\w[])/g,
  },
  {
    name: "bearer token",
    pattern: /\bBearer[ \t]+([\w.~+/-]{11,}[\w~+/-]=*)/gi,
    isSecret: cannotBeWord,
  },
  { name: "basic credentials", pattern: /\bAuthorization["']?: ?["']?Basic ([a-z\d+/]{8,}=*)/gi },
  { name: "AWS key id", pattern: /\b((?:AKIA|ASIA)[A-Z\d]{16})\b/g },
  { name: "Google API key", pattern: /\b(AIza[\w-]{35})/g },
  {
    name: "prefixed token",
    pattern: new RegExp(`\\b((?:${TOKEN_PREFIXES})[\\w.+/-]{19,}[\\w-]=*)`, "g"),
    isSecret: (value) =>
      /[a-z\d]{16}/i.test(value) && (/\d|[a-z]{30}/i.test(value) || looksRandom(value)) ||
      (/[A-Z]/.test(value) && looksRandom(value)),
  },
  { name: "JSON web token", pattern: /(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,})/g },
  {
    name: "private key",
    pattern:
      /(-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n|[\w-]+: .*\n)+[\w+/=]{16}[\w+/=\s\\]*(?:-----END [A-Z ]{0,30}-----)?)/g,
  },
];

export function shapedSecretSpans(text: string): Span[] {
  return SECRET_PATTERNS.flatMap(({ pattern, isSecret }) =>
    [...text.matchAll(pattern)].flatMap((match): Span[] => {
      const value = match.findLast((group) => group !== undefined) ?? "";
      const end = match.index + match[0].length;
      return !isNoLiteral(value) && (isSecret?.(value) ?? true) ? [[end - value.length, end]] : [];
    })
  );
}
