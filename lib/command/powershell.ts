/** Says an everyday PowerShell line in sh, so that one reader serves both. Nothing is run. */

import { shellWord } from "../support/text.ts";

const TOKEN = new RegExp(
  [
    String.raw`(?<skipped>[ \t\r]+|\x60\r?\n|<#[^]*?(?:#>|$)|#.*)`,
    String.raw`(?<hereString>@(?<quote>['"])\r?\n(?<body>[^]*?)(?:\r?\n\k<quote>@|$))`,
    String.raw`(?<redirect>[\d*]?>>?(?:&\d)?)`,
    String.raw`(?<operator>&&|\|\||[|;\n{})]|[$@]?\(|@\{)`,
    String
      .raw`(?<word>(?:'(?:[^']|'')*'?|"(?:[^"\x60]|\x60[^]|"")*"?|\x60[^\r\n]|\$\{[^}]*\}|[^\s'"\x60|;{}()&,>])+|&)`,
  ].join("|"),
  "g",
);
const PIECE = /'((?:[^']|'')*)'?|"((?:[^"`]|`[^]|"")*)"?|([^'"]+)/g;
const ESCAPES: Record<string, string> = { n: "\n", r: "", t: "\t" };

const KEYWORD =
  /^(?:if|elseif|else|foreach|for|while|until|do|switch|try|catch|finally|function|return|in|&|\.)$/i;
const CMDLET =
  /^(?:add|clear|compress|convert\w*|copy|disable|enable|expand|export|foreach|format|get|import|install|invoke|measure|move|new|out|pop|push|remove|rename|restart|select|set|sort|start|stop|tee|test|uninstall|update|where|write)-[a-z]+$/i;

/** The programs of sh that do what these cmdlets and their aliases do. */
const COUNTERPARTS = new Map(
  Object.entries({
    "rm": "remove-item ri rm del erase rd rmdir",
    "cp": "copy-item cpi cp copy",
    "mv": "move-item mi mv move rename-item ren",
    "cd": "set-location sl cd chdir",
    "pushd": "push-location pushd",
    "popd": "pop-location popd",
    "cat": "get-content gc cat type",
    "ls": "get-childitem gci ls dir get-item test-path get-location get-command",
    "grep": "select-string sls",
    "echo": "write-output write-host write echo",
    "tee": "set-content out-file tee-object clear-content new-item ni",
    "tee -a": "add-content ac",
  }).flatMap(([program, names]) => names.split(" ").map((name) => [name, program])),
);

/** A parameter may be cut short. Those that only name an operand have no flag. */
const SWITCHES: [name: string, flag: string][] = [
  ["recurse", "-r"],
  ["force", "-f"],
  ["append", "-a"],
  ["whatif", "--dry-run"],
  ["path", ""],
  ["literalpath", ""],
  ["filepath", ""],
  ["destination", ""],
  ["newname", ""],
];
const TAKES_OTHER_VALUE =
  /^-(?:encoding|erroraction|ea|itemtype|type|filter|include|exclude|tail|totalcount)$/i;

interface Word {
  text: string;
  /** As one word of sh. */
  sh: string;
  isQuoted: boolean;
}

function toWord(source: string): Word {
  const unescaped = (text: string): string =>
    text.replace(/`([^])/g, (_, next: string) => ESCAPES[next] ?? next);
  const pieces = [...source.matchAll(PIECE)];
  const given = pieces.map(([, single, double, bare = ""]) =>
    single?.replaceAll("''", "'") ?? unescaped(double?.replaceAll('""', '"') ?? bare)
  ).join("");
  const isPath = /^\S*$|^(?:[a-z]:|\.{1,2}|~)\\/i.test(given);
  const text = isPath ? given.replaceAll("\\", "/").replace(/^\$env:USERPROFILE/i, "$HOME") : given;
  const hasVariable = pieces.some(([piece = "", single]) =>
    single === undefined && /(?<!`)\$[\w{(]/.test(piece)
  );
  const sh = /^\$null$/i.test(text)
    ? "/dev/null"
    : hasVariable
    ? `"${text.replace(/["\\`]|\$(?=\()/g, "\\$&")}"`
    : /^~\/[\w./-]*$/.test(text)
    ? text
    : shellWord(text);
  return { text, sh, isQuoted: /^['"]/.test(source) };
}

function withCounterpart(program: string, args: Word[]): string {
  const words: string[] = [];
  let value: Word | undefined;
  for (let at = 0, word = args[0]; word; word = args[++at]) {
    const name = !word.isQuoted && /^-(\w+)/.exec(word.text)?.[1]?.toLowerCase();
    const flag = name ? SWITCHES.find(([full]) => full.startsWith(name))?.[1] : undefined;
    const isSecondOperand = program.startsWith("tee") && !name &&
      words.some((earlier) => /^[^-]/.test(earlier));
    if (name === "value" || name === "inputobject") value = args[++at];
    else if (isSecondOperand) value = word;
    else if (name && TAKES_OTHER_VALUE.test(word.text)) at++;
    else words.push(flag ?? (name && name.length > 3 ? `--${name}` : word.sh));
  }
  return `${value ? `echo ${value.sh} | ` : ""}${[program, ...words].filter(Boolean).join(" ")}`;
}

function commandOf(given: Word[]): string {
  const assigned = given[0]?.text.startsWith("$") && /^[+-]?=$/.test(given[1]?.text ?? "") ? 2 : 0;
  const start = given.findIndex((word, at) =>
    at >= assigned && (word.isQuoted || !KEYWORD.test(word.text))
  );
  const [first, ...args] = start < 0 ? [] : given.slice(start);
  if (!first) return "";
  const isCalled = /^[&.]$/.test(given[start - 1]?.text ?? "");
  if (!isCalled && (first.isQuoted || /^[$\d[-]/.test(first.text))) {
    return assigned ? "true" : `echo ${first.sh}`;
  }
  const name = first.text.toLowerCase();
  const counterpart = COUNTERPARTS.get(name);
  if (counterpart) return withCounterpart(counterpart, args);
  if (CMDLET.test(name)) {
    return [
      name,
      ...args.map(({ text, sh }) =>
        /^-[a-z]/i.test(text) ? shellWord(`-${text.toLowerCase()}`) : sh
      ),
    ].join(" ");
  }
  return [first.sh.replace(/[^/]*$/, (file) => file.toLowerCase()), ...args.map(({ sh }) => sh)]
    .join(" ");
}

export function isCmdlet(word: string): boolean {
  return CMDLET.test(word) && (/[A-Z]/.test(word) || COUNTERPARTS.has(word));
}

/** The commands of blocks and of brackets follow the command that holds them. */
export function powerShellAsSh(line: string): string {
  const parts: string[] = [];
  let words: Word[] = [];
  let redirects = "";
  let awaitsTarget = false;
  let joint = "";
  const endCommand = (operator: string): void => {
    const command = commandOf(words) + redirects;
    if (command) parts.push(parts.length > 0 ? ` ${joint} ` : "", command);
    if (command || operator === "|") joint = /^[|&]/.test(operator) ? operator : ";";
    [words, redirects] = [[], ""];
  };
  for (
    const { groups: { hereString, body = "", redirect, operator, word } = {} } of line.matchAll(
      TOKEN,
    )
  ) {
    if (operator) endCommand(operator);
    else if (hereString) words.push({ text: body, sh: shellWord(body), isQuoted: true });
    else if (redirect) {
      [redirects, awaitsTarget] = [
        `${redirects} ${redirect.replace("*>&", "2>&").replace("*", "&")}`,
        !redirect.includes("&"),
      ];
    } else if (word && awaitsTarget) {
      [redirects, awaitsTarget] = [`${redirects} ${toWord(word).sh}`, false];
    } else if (word) words.push(...word.split(/(?<=^\$[\w:]+)(=)/).filter(Boolean).map(toWord));
  }
  endCommand(";");
  return parts.join("");
}
