/** What `--unless` spares of a rule on a command: only what it names. Several exceptions add up. */

import { isAbsolute, posix } from "node:path";
import { type Call, listedAs, programRow } from "../command/call.ts";
import { type Invocation, readCommands } from "../command/read.ts";
import { literal, type ShellWord, textsOf } from "../command/word.ts";
import { fitsPattern } from "../support/wildcard.ts";
import {
  commandPatternProblem,
  fitsCall,
  fitsWord,
  layersOf,
  matches,
  readPattern,
  withoutTool,
} from "./command_pattern.ts";

const PATH = /^[^\s-]\S*\/\S*$|^\/\S*$/;
/** `aws s3 ls *` and `Bash(aws s3 ls:*)` name whatever follows too. */
const OPEN_END = /[: ]\*$/;

/** Says whether an exception names an operand of the command that it was made for. */
type Naming = (operand: ShellWord) => boolean;

function isFlags(exception: string): boolean {
  return exception.trimStart().startsWith("-");
}

function isNamedBy(names: string[], { written }: ShellWord): boolean {
  return names.some((name) => fitsWord(posix.normalize(written), posix.normalize(name)));
}

/** Without the kinds, such as kubectl's `pod`, which are subcommands in all but name. */
function ownOperands({ program, operands }: Call): ShellWord[] {
  return operands.filter(({ written }) => !listedAs(programRow(program).operands, written));
}

/** Undefined where the exception is not about this command at all. */
function namingOfCommand(
  invocation: Invocation,
  subject: Call,
  wanted: Call,
  exception: string,
): Naming | undefined {
  const readings = readPattern(exception);
  const spared = readings.find((reading) => matches(invocation, [reading]))?.at(-1);
  if (!spared) return undefined;
  const names = textsOf(ownOperands(spared));
  // It picks out a runner, a program's path, a subcommand or a flag, and so holds whatever the operands.
  const namesNoOperand = names.every((name) => textsOf(wanted.operands).includes(name));
  if (namesNoOperand || !fitsCall(subject, spared)) return () => true;
  if (!OPEN_END.test(withoutTool(exception))) return (operand) => isNamedBy(names, operand);

  const mayBeValue = (operand: ShellWord): boolean =>
    subject.flags.some(({ next }) => next === operand);
  const given = ownOperands(subject).filter((operand) =>
    isNamedBy(names, operand) || !mayBeValue(operand)
  );
  const startsSo = given.slice(0, names.length).every((operand) => isNamedBy(names, operand));
  return () => startsSo;
}

/** A path is named as it was typed, or by where it leads from the command's folder. */
function namingOfPath(exception: string, folder: string | undefined): Naming {
  return (operand) =>
    isNamedBy([exception], operand) ||
    (Boolean(folder) && operand.value !== undefined && !isAbsolute(operand.value) &&
      isNamedBy([exception], literal(`${folder}/${operand.value}`)));
}

/** `folder` is where the command runs, from the checkout's root. */
function isSpared(
  invocation: Invocation,
  pattern: string,
  unless: string[],
  folder?: string,
): boolean {
  const wanted = readPattern(pattern).at(-1)?.at(-1);
  if (!wanted || unless.length === 0) return false;
  const subject = layersOf(invocation).findLast((layer) => fitsCall(layer, wanted)) ?? invocation;
  const withFlags = (flags: string): string =>
    `${withoutTool(pattern).replace(OPEN_END, "")} ${flags}`;
  if (unless.filter(isFlags).some((flags) => matches(invocation, readPattern(withFlags(flags))))) {
    return true;
  }

  const ofCommands = unless.filter((text) => !isFlags(text))
    .flatMap((exception) => namingOfCommand(invocation, subject, wanted, exception) ?? []);
  const paths = unless.filter((text) => PATH.test(text));
  const namings = [...ofCommands, ...paths.map((path) => namingOfPath(path, folder))];
  const operands = ownOperands(subject).filter(({ written }) =>
    !textsOf(wanted.operands).includes(written)
  );
  if (operands.length > 0) {
    return operands.every((operand) => namings.some((names) => names(operand)));
  }
  const isInPath = (path: string): boolean =>
    Boolean(folder) && fitsPattern(`${folder}/`, path.replace(/\/$/, "/*"));
  return ofCommands.length > 0 || paths.some(isInPath);
}

/** Whether any of the commands matches the pattern, and is not spared. */
export function matchesAny(
  invocations: Invocation[],
  pattern: string,
  unless: string[] = [],
  folder?: string,
): boolean {
  const wanted = readPattern(pattern);
  return invocations.some((invocation) =>
    matches(invocation, wanted) && !isSpared(invocation, pattern, unless, folder)
  );
}

/** A line that a pattern matches, with a word for each wildcard. */
function sampleOf(pattern: string): string {
  return withoutTool(pattern).replace(OPEN_END, "").replace(/\*+/g, "any");
}

export function sparesEveryCommand(pattern: string, unless: string[]): boolean {
  const sample = readCommands(`${sampleOf(pattern)} anything`) ?? [];
  return matchesAny(sample, pattern) && !matchesAny(sample, pattern, unless);
}

/** Tries the ways in which the words of both can make one command. */
export function canSpareCommand(pattern: string, exception: string): boolean {
  if (commandPatternProblem(isFlags(exception) ? `any ${exception}` : exception)) return false;
  const [rule, spared] = [sampleOf(pattern), sampleOf(exception)];
  const [[program = "", ...ruleWords], [sparedProgram = "", ...sparedWords]] = [
    rule.split(" "),
    spared.split(" "),
  ];
  const own = ruleWords.filter((word) => !sparedWords.includes(word));
  const lines = [
    `${rule} ${spared}`,
    `${spared} ${rule}`,
    `${spared} any ${rule}`,
    `${spared} -- ${rule}`,
    [program, ...ruleWords, ...sparedWords].join(" "),
    ...[program, sparedProgram, sparedProgram.replace(/any$/, program)].map((name) =>
      [name, ...sparedWords, ...own].join(" ")
    ),
  ];
  return lines.map((line) => readCommands(line) ?? []).some((commands) =>
    matchesAny(commands, pattern) && !matchesAny(commands, pattern, [exception])
  );
}
