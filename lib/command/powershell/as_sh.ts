/** Says a PowerShell line in sh, so that one reader serves both. Nothing is run. */

import { posix } from "node:path";
import { shellWord } from "../../support/text.ts";
import { type Argument, bind, cmdletNamed, looksLikeCmdlet } from "./cmdlets.ts";
import { parsePowerShell, type Stage, type Statement, type Word, type WordPart } from "./parse.ts";

/** One argument. An array is several. */
interface Value {
  /** Undefined where only running the line would tell. */
  text?: string;
  /** With each variable and subexpression as sh has it, for the inside of double quotes. */
  expandable: string;
}

const KEYWORD =
  /^(?:if|elseif|else|foreach|for|while|until|do|switch|try|catch|finally|trap|function|param|begin|process|end)$/i;
const VARIABLES: Record<string, string> = {
  "$env:userprofile": "$HOME",
  "$home": "$HOME",
  "$pwd": "$PWD",
};

function literalValue(text: string): Value {
  return { text, expandable: text.replace(/["\\`$]/g, "\\$&") };
}

function shOf({ text, expandable }: Value): string {
  if (text === undefined) return `"${expandable}"`;
  return /^~\/[\w./-]*$/.test(text) ? text : shellWord(text);
}

function asPath({ text, expandable }: Value): Value {
  return { text: text?.replaceAll("\\", "/"), expandable: expandable.replaceAll("\\\\", "/") };
}

/** The text of a word that is neither quoted nor computed. */
function bareText([first, ...rest]: Word = []): string | undefined {
  return first?.kind === "bare" && rest.length === 0 ? first.text : undefined;
}

/** A statement that starts with a value, and not with a command's name. */
function isExpression([first]: Word = []): boolean {
  return first?.kind !== "bare" || /^(?:[[!-]|[\d.]+$)/.test(first.text) && first.text !== ".";
}

/** The items of brackets that hold only texts, as in `@('a', 'b')`. */
function listedIn(part: WordPart | undefined): Value[] | undefined {
  if (part?.kind !== "group") return undefined;
  const words = part.statements.map(({ pipeline: [stage, ...later], isAssigned }) =>
    !isAssigned && later.length === 0 && stage?.words.length === 1 ? stage.words[0] : undefined
  );
  return words.every((word) => word?.[0]?.kind === "quoted")
    ? words.flatMap((word) => valuesOf(word ?? []))
    : undefined;
}

function valueOfPart(part: WordPart): Value {
  if (part.kind === "bare" || part.kind === "quoted") return literalValue(part.text);
  if (part.kind === "comma") return literalValue(",");
  if (part.kind === "variable") {
    const name = part.text.toLowerCase();
    return name === "$null"
      ? literalValue("/dev/null")
      : { expandable: VARIABLES[name] ?? `$${name.replace(/\W/g, "")}_` };
  }
  return { expandable: part.kind === "group" ? `$( ${scriptAsSh(part.statements)} )` : "" };
}

/** A program gets `a,b` as one argument, and a cmdlet as two. */
function valuesOf(word: Word, isForProgram = false): Value[] {
  const items: Word[] = [[]];
  for (const part of word) {
    if (part.kind === "comma" && (part.isSpaced || !isForProgram)) items.push([]);
    else items.at(-1)?.push(part);
  }
  return items.filter((item) => item.length > 0 && item[0]?.kind !== "block").flatMap((item) => {
    const listed = item.length === 1 ? listedIn(item[0]) : undefined;
    if (listed) return listed;
    const values = item.map(valueOfPart);
    const isLiteral = values.every(({ text }) => text !== undefined);
    return {
      text: isLiteral ? values.map(({ text }) => text).join("") : undefined,
      expandable: values.map(({ expandable }) => expandable).join(""),
    };
  });
}

function argumentOf(word: Word): Argument<Word> {
  const [first, ...rest] = word;
  const named = first?.kind === "bare" ? /^-([a-z]\w*)(?::([^]*))?$/i.exec(first.text) : null;
  if (!named) return { value: word };
  const value: Word = [...named[2] ? [{ kind: "bare" as const, text: named[2] }] : [], ...rest];
  return { parameter: named[1], value: value.length > 0 ? value : undefined };
}

interface Bound {
  program: string;
  flags: string[];
  get(parameter: string): Value[];
}

function bound([name, ...args]: Word[]): Bound | undefined {
  const cmdlet = cmdletNamed(bareText(name) ?? "");
  if (!cmdlet) return undefined;
  const isFalse = ([part]: Word): boolean =>
    part?.kind === "variable" && part.text.toLowerCase() === "$false";
  const { values, flags } = bind(cmdlet, args.map(argumentOf), isFalse);
  const get = (parameter: string): Value[] =>
    values.get(parameter)?.flatMap((word) => valuesOf(word)) ?? [];
  return { program: cmdlet.program, flags, get };
}

function joined(folder: Value, name: Value): Value {
  const isLiteral = folder.text !== undefined && name.text !== undefined;
  return {
    text: isLiteral ? `${folder.text}/${name.text}` : undefined,
    expandable: `${folder.expandable}/${name.expandable}`,
  };
}

/** A cmdlet's paths, narrowed to the names that it filters for. */
function pathsOf({ get }: Bound, paths = get("path")): Value[] {
  const names = [...get("filter"), ...get("include")];
  return paths.map(asPath).flatMap((path) => {
    const folder = path.text?.endsWith("*") ? literalValue(posix.dirname(path.text)) : path;
    return names.length > 0 ? names.map((name) => joined(folder, name)) : [path];
  });
}

/** The files that the earlier stages of a pipeline hand on, as far as their words say. */
function pipedPaths([source, ...filters]: Stage[]): Value[] {
  if (!source) return [];
  const listing = bound(source.words);
  if (listing?.program !== "ls") {
    return filters.length === 0 && isExpression(source.words[0])
      ? valuesOf(source.words[0] ?? []).map(asPath)
      : [];
  }
  const given = listing.get("path");
  const paths = pathsOf(listing, given.length > 0 ? given : [literalValue(".")]);
  // A later stage may pick any part of the whole project, so that tells nothing.
  return filters.length > 0 ? paths.filter(({ text }) => text !== ".") : paths;
}

function nestedIn(words: Word[], kind?: "block"): Statement[] {
  return words.flat().flatMap((part) =>
    "statements" in part && (!kind || part.kind === kind) ? part.statements : []
  );
}

/** Each `-replace OLD, NEW` and `.Replace(OLD, NEW)` in these stages, as a command of sed. */
function substitutionsIn(stages: Stage[]): string[] {
  return stages.flatMap(({ words }) => {
    const byOperator = words.filter((_, at) =>
      /^-[ci]?replace$/i.test(bareText(words[at - 1]) ?? "")
    ).map((word) => valuesOf(word));
    const byMethod = words.flatMap((word) =>
      word.filter((_, at) => /\.replace$/i.test(bareText(word.slice(at - 1, at)) ?? "")).map((
        part,
      ) => listedIn(part) ?? [])
    );
    return [
      ...[...byOperator, ...byMethod].map(([old, now]) =>
        `s¦${old?.text ?? ""}¦${now?.text ?? ""}¦`
      ),
      ...substitutionsIn(nestedIn(words).flatMap(({ pipeline }) => pipeline)),
    ];
  });
}

function commandLine(program: string, flags: string[], values: Value[]): string {
  return [program, ...flags, ...values.map(shOf)].join(" ");
}

function writerAsSh(cmdlet: Bound, stages: Stage[]): string {
  const { program, flags, get } = cmdlet;
  const [name] = get("name");
  const folders = get("path").length > 0 ? pathsOf(cmdlet) : [literalValue(".")];
  const paths = name ? folders.map((folder) => joined(folder, asPath(name))) : pathsOf(cmdlet);
  if (/^d/i.test(get("itemtype")[0]?.text ?? "")) return commandLine("mkdir", [], paths);
  const substitutions = substitutionsIn(stages).flatMap((script) => ["-e", shellWord(script)]);
  if (substitutions.length > 0) return commandLine("sed", ["-i", ...substitutions], paths);
  const content = get("value");
  return (content.length > 0 ? `${commandLine("echo", [], content)} | ` : "") +
    commandLine(program, flags, paths);
}

function cmdletAsSh(cmdlet: Bound, stages: Stage[]): string {
  const { program, flags, get } = cmdlet;
  if (program.startsWith("tee")) return writerAsSh(cmdlet, stages);
  if (program === "") {
    const args = get("argumentlist").flatMap((value) =>
      value.text?.split(" ").map(literalValue) ?? [value]
    );
    return programAsSh([...get("path"), ...args]);
  }
  const takesFiles = get("path").length === 0 && ["rm", "cp", "mv"].includes(program);
  const paths = takesFiles ? pipedPaths(stages.slice(0, -1)) : pathsOf(cmdlet);
  const renamed = get("newname").map((name) =>
    joined(literalValue(posix.dirname(paths[0]?.text ?? "$_/")), name)
  );
  const operands = [
    ...get("object"),
    ...get("pattern"),
    ...paths,
    ...get("destination").map(asPath),
    ...renamed,
  ];
  return commandLine(program, flags, operands);
}

/** On Windows a program's name has any letter case, and a path backslashes. */
function programAsSh([name, ...args]: Value[]): string {
  if (!name) return "";
  const { text } = asPath(name);
  const program = text === undefined
    ? asPath(name)
    : literalValue(text.replace(/[^/]*$/, (file) => file.toLowerCase()));
  const isPath = ({ expandable }: Value): boolean =>
    /^\S*$|^(?:[a-z]:|\.{1,2}|~)\\/i.test(expandable);
  const withSlashes = args.filter(({ text }) => text !== "--%").map((arg) =>
    isPath(arg) ? asPath(arg) : arg
  );
  // An unquoted word such as `then` would be a keyword of sh.
  return commandLine(
    shOf(program).replace(/^(?:then|fi|done|esac|case|elif|select|coproc|\w+=.*)$/, "'$&'"),
    [],
    withSlashes,
  );
}

function group(statements: Statement[]): string {
  return `{ ${scriptAsSh(statements)} ; }`;
}

/** The last of the stages. Those before it may be its input. */
function stageAsSh(stages: Stage[], isAssigned: boolean): string {
  const given = stages.at(-1)?.words ?? [];
  const first = bareText(given[0]) ?? "";
  if (/^(?:return|throw)$/i.test(first)) {
    return stageAsSh([{ words: given.slice(1), redirects: [] }], isAssigned);
  }
  const isCalled = first === "&" || first === ".";
  const words = isCalled ? given.slice(1) : given;
  const start = words[0]?.[0];
  const isKeyword = stages.length === 1 && start?.kind === "bare" && KEYWORD.test(start.text);
  if (isKeyword || start?.kind === "block") return group(nestedIn(words));
  if (!isCalled && isExpression(words[0])) {
    const isText = words.length === 1 && (start?.kind !== "group" || listedIn(start)) &&
      start?.kind !== "bare";
    return isText && !isAssigned
      ? commandLine("echo", [], valuesOf(words[0] ?? []))
      : group(nestedIn(words));
  }

  const cmdlet = bound(words);
  const isOtherCmdlet = looksLikeCmdlet(bareText(words[0]) ?? "");
  const asFlag = (word: Word): Word => {
    const { parameter, value } = argumentOf(word);
    return isOtherCmdlet && parameter && !value
      ? [{ kind: "bare", text: `--${parameter.toLowerCase()}` }]
      : word;
  };
  return cmdlet
    ? cmdletAsSh(cmdlet, stages)
    : programAsSh(words.flatMap((word) => valuesOf(asFlag(word), !isOtherCmdlet)));
}

function redirectsAsSh({ redirects }: Stage): string {
  return redirects.map(({ operator, target }) => {
    const [file = literalValue("/dev/null")] = valuesOf(target ?? []);
    return ` ${operator.replace("*>&", "2>&").replace("*", "&")}${
      target ? ` ${shOf(asPath(file))}` : ""
    }`;
  }).join("");
}

/** A pipeline looks back this far for its input, which keeps the work linear. */
const MAX_UPSTREAM = 8;

/** The blocks that a command is given, as by `ForEach-Object`, follow its pipeline. */
function statementAsSh({ pipeline, isAssigned }: Statement): string {
  const commands = pipeline.map((stage, at) =>
    (stageAsSh(pipeline.slice(Math.max(0, at - MAX_UPSTREAM), at + 1), isAssigned) || "true") +
    redirectsAsSh(stage)
  );
  const blocks = pipeline.filter((_, at) => !commands[at]?.startsWith("{ ")).flatMap(({ words }) =>
    nestedIn(words, "block")
  );
  return commands.join(" | ") + (blocks.length > 0 ? ` ; ${scriptAsSh(blocks)}` : "");
}

function scriptAsSh(statements: Statement[]): string {
  return statements.map((statement, at) =>
    (at > 0 ? ` ${statement.joint} ` : "") + statementAsSh(statement)
  ).join("") || "true";
}

export function powerShellAsSh(line: string): string {
  return scriptAsSh(parsePowerShell(line));
}
