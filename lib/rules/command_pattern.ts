/** Whether a shell line runs the command that a rule's pattern names. */

import { posix } from "node:path";
import { type Call, type Flag, flagOf, listedAs, programRow, readCall } from "../command/call.ts";
import { powerShellAsSh } from "../command/powershell/as_sh.ts";
import { isCmdlet } from "../command/powershell/cmdlets.ts";
import { type Invocation, readCommands } from "../command/read.ts";
import { type ShellWord, textsOf } from "../command/word.ts";
import { fitsPattern } from "../support/wildcard.ts";

const CHOSEN_NAMES = /^(?:python|gradle|mvn|docker)$/;

/** A command as each of its runners sees it, and then as itself. */
export function layersOf(invocation: Invocation): Call[] {
  const { runners, words, program, subcommands } = invocation;
  const outer = runners.map((_, at) =>
    readCall([...runners.slice(at).flatMap((runner) => runner.words), ...words])
  );
  // In `pnpm prisma migrate`, the script may be a program of the project.
  const script = programRow(program).impliesRun && subcommands[0] === "run" && subcommands[1];
  const scriptAt = words.findIndex(({ written }, at) => at > 0 && written === script);
  return [...outer, invocation, ...scriptAt > 0 ? [readCall(words.slice(scriptAt))] : []];
}

/** Claude Code's own spelling, `Bash(git push:*)`, is taken too, and so is a cmdlet. */
export function withoutTool(pattern: string): string {
  const bare = pattern.trim().replace(/^(?:Bash|PowerShell)\(([^]*)\)$/, "$1");
  return isCmdlet(bare.replace(/\s.*/, "")) && !/[|;]/.test(bare) ? powerShellAsSh(bare) : bare;
}

/** Each way to read a pattern: its runners and then its command. `db:*` may also be a task's name. */
export function readPattern(pattern: string): Call[][] {
  const bare = withoutTool(pattern).replace(/(?<=\S) +\*$/, "");
  return [...new Set([bare, bare.replace(/:\*$/, "")])].flatMap((text) => {
    const [first] = readCommands(text) ?? [];
    return first ? [[...first.runners.map(({ words }) => readCall(words)), first]] : [];
  });
}

/** `./build/` and `build` are one path. */
export function fitsWord(text: string, pattern: string): boolean {
  const plain = (path: string): string => path.replace(/^\.\/(?=.)|(?<=[^/])\/$/g, "");
  return fitsPattern(text, pattern) || fitsPattern(plain(text), plain(pattern));
}

function isInOrder<Wanted, Given>(
  wanted: Wanted[],
  given: Given[],
  fits: (given: Given, wanted: Wanted) => boolean,
): boolean {
  let at = 0;
  for (const item of given) {
    const next = wanted[at];
    if (next !== undefined && fits(item, next)) at++;
  }
  return at === wanted.length;
}

function fitsFlag(flag: Flag, wanted: Flag): boolean {
  const isNamed = fitsPattern(flag.name, wanted.name) || fitsPattern(flag.written, wanted.written);
  if (!isNamed || (flag.isGlobal && !wanted.isGlobal)) return false;
  const value = flag.value ?? flag.next;
  return wanted.value
    ? value !== undefined && fitsWord(value.written, wanted.value.written)
    : flag.value?.written !== "false";
}

/** All that is no flag's name, in the order of the text. */
function argumentsOf({ operands, flags, words }: Call): ShellWord[] {
  const places = new Map(words.map((word, at) => [word, at]));
  const values = flags.flatMap(({ value }) => value ?? []);
  const place = (word: ShellWord): number =>
    places.get(word) ?? words.findIndex(({ written }) => written.endsWith(word.written));
  return [...operands, ...values.slice(0, 100)].sort((a, b) => place(a) - place(b));
}

/** A subcommand that the program is known to have must be the one that runs. Any other word may stand anywhere. */
function fitsArguments(call: Call, wanted: Call): boolean {
  const { subcommands: listed, impliesRun } = programRow(wanted.program);
  const [first = "", second = ""] = wanted.subcommands;
  const isImplied = impliesRun && first === "run" && !textsOf(wanted.words).includes("run");
  const anchored = listedAs(listed, first) && !isImplied ? wanted.subcommands : [];
  const loose = isImplied ? [second] : wanted.subcommands.slice(anchored.length);
  const [verb = "", script] = [...call.subcommands, ...textsOf(call.operands)];
  if (isImplied && /^(?:run|exec|dlx)$/.test(verb) && script !== second) return false;
  const inOneSpelling = (texts: string[]): string[] =>
    texts.flatMap((text) => {
      const [kind = "", ...name] = text.split("/");
      const listed = listedAs(programRow(wanted.program).operands, kind);
      return listed ? [listed, ...name] : [text];
    });
  return anchored.every((name, at) => call.subcommands[at] === name) &&
    isInOrder(
      inOneSpelling([...loose, ...textsOf(wanted.operands)]),
      inOneSpelling([...call.subcommands.slice(anchored.length), ...textsOf(argumentsOf(call))]),
      fitsWord,
    );
}

export function fitsCall(call: Call, wanted: Call): boolean {
  if (!call.program || !fitsPattern(call.program, wanted.program)) return false;
  // A rule on `python` alone is one that says to use `python3`.
  const isOtherName = ({ words }: Call): boolean =>
    !words[0]?.written.replace(/\.exe$/i, "").endsWith(wanted.words[0]?.written ?? "");
  if (wanted.words.length === 1 && CHOSEN_NAMES.test(wanted.program) && isOtherName(call)) {
    return false;
  }
  // Where the pattern's program is a wildcard, or has no subcommand, the command's own tables read it.
  const read = wanted.program === call.program && wanted.subcommands.length > 0
    ? wanted
    : readCall([...call.words.slice(0, 1), ...wanted.words.slice(1)]);
  return fitsArguments(call, read) &&
    read.flags.every((flag) => call.flags.some((given) => fitsFlag(given, flag)));
}

/** Help and a dry run change nothing, unless the pattern is about just that. */
function isHarmless(call: Call, wanted: Call[]): boolean {
  return ["--help", "--dry-run"].some((name) => {
    const flag = flagOf(call, name);
    return flag && !/^(?:false|none)$/.test(flag.value?.written ?? "") &&
      !wanted.some((layer) => flagOf(layer, name));
  });
}

/** The folder that a pattern gives its program must be the one that the program is run from. */
function fitsFolder(
  { words: [given] }: Call,
  { words: [wanted] }: Call,
  { moves, runners }: Invocation,
): boolean {
  const [path = "", pattern = ""] = [given?.written, wanted?.written];
  if (!pattern.includes("/")) return true;
  // A bare name is looked up on PATH, unless an interpreter is given it as a file.
  if (!path.includes("/") && !(path.includes(".") && runners.length > 0)) return false;
  const folder = `${posix.dirname(posix.resolve("/", ...moves, path))}/`;
  const own = posix.normalize(posix.dirname(pattern));
  const below = pattern.endsWith("/*") || pattern.endsWith("/**") ? "*" : "";
  return own === "." ||
    fitsPattern(
      folder,
      `${own.startsWith("/") ? "" : "*/"}${own.replace(/^(?:\.\.\/)+/, "")}/${below}`,
    );
}

export function matches(invocation: Invocation, readings: Call[][]): boolean {
  const fits = (call: Call, wanted: Call): boolean =>
    fitsCall(call, wanted) && fitsFolder(call, wanted, invocation);
  return readings.some((wanted) =>
    isInOrder(wanted, layersOf(invocation), fits) && !isHarmless(invocation, wanted)
  );
}

/** Texts that any line which matches must hold, once its quotes are gone. With them most lines need no parser. */
export function needlesOf(pattern: string): string[] {
  const needles = (readPattern(pattern).at(-1) ?? []).flatMap(
    ({ program, subcommands, operands, flags }) => {
      const row = programRow(program);
      const hasOtherSpelling = (word: string): boolean =>
        word === "run" ||
        `${row.subcommands} ${row.operands}`.split(" ").some((entry) =>
          entry.includes("|") && entry.split("|").includes(word.replace(/\/.*/, ""))
        );
      return [
        program,
        ...[...subcommands, ...textsOf(operands)].filter((word) => !hasOtherSpelling(word)),
        ...flags.flatMap(({ value }) => value?.written ?? []),
      ];
    },
  );
  return needles.flatMap((needle) => needle.split(/[*"'\\/]|^\./)).filter(Boolean);
}

/** Why a pattern would match nothing, or everything. Undefined where it is fine. */
export function commandPatternProblem(given: string): string | undefined {
  const pattern = withoutTool(given);
  const unquoted = pattern.replace(/'[^']*'|"[^"]*"|\\./g, "_");
  if (/['"]/.test(unquoted)) return "could match nothing: a quote is not closed";
  if (/[|&;<>()`\n]|(?:^|\s)#/.test(unquoted)) {
    return "could match nothing: a pattern is one program and its words, without |, &&, ; or a redirection";
  }
  if (/^\s*\w+=/.test(unquoted)) {
    return "could match nothing: start with the program, not with a variable";
  }
  if (/^\s*[\^-]|\\[sSwdb]|\w\.[*+]\S|\w\.\+|\s\.[*+]\s|[^\s$]\$\s*$/.test(pattern)) {
    return "could match nothing: its first word is the program, and there are no regular expressions";
  }
  const readings = readPattern(pattern);
  if (readings.length === 0) return "could match nothing: it names no program";
  const isWild = (layers: Call[]): boolean =>
    layers.every(({ words }) => textsOf(words).every((word) => /^[*/]*$/.test(word)));
  return readings.some(isWild) ? "would match every command" : undefined;
}
