/** Which command of a chain an error came from. */

import { type Invocation, onlyReads } from "../command/read.ts";
import { textsOf } from "../command/word.ts";
import { declaresError, type Diagnostic } from "./generic.ts";
import type { OutputLine } from "./lines.ts";

/** Helper commands seldom fail, and name themselves or their file when they do. */
const CHORE = /^(?:git (?:add|stash|fetch)|sed|mkdir|touch|rm|cp|mv|chmod|export|unset|source|\.)$/;
const SHORTEST_NAMED_OPERAND = 4;

/** The word by which an output would name a command: its script, its task or its program. */
function nameOf({ program, subcommands, operands }: Invocation): string {
  const [verb, task] = [...subcommands, ...textsOf(operands)];
  return (verb === "run" ? task : undefined) ?? subcommands.at(-1) ?? program;
}

function mentions(text: string, name: string): boolean {
  return text.split(/[^\w:.-]+|:(?!\w)/).includes(name);
}

function theOnly(
  commands: Invocation[],
  fits: (command: Invocation) => boolean,
): Invocation | undefined {
  const fitting = commands.filter(fits);
  return fitting.length === 1 ? fitting[0] : undefined;
}

/**
 * The program that an error line names as its speaker or as missing. A failed `cd` is blamed on the
 * command after it.
 */
function namedBy({ text }: Diagnostic, commands: Invocation[]): Invocation | undefined {
  const speakers = text.replace(/(?<=command not found): (\S+)/, " $1: ").split(": ", 4).slice(
    0,
    -1,
  );
  return theOnly(
    commands,
    ({ program }) =>
      program !== "cd" && speakers.some((part) => part.split(/[ /]/).at(-1) === program),
  );
}

/**
 * Finds the command that an error came from: by a name in the line, by the task announced above it,
 * or by its kind.
 */
function culpritOf(
  found: Diagnostic,
  lines: OutputLine[],
  commands: Invocation[],
): Invocation | undefined {
  const announcements = lines.slice(0, found.at + 1).filter(({ raw }) => /^(?:[>$] |\[)/.test(raw));
  const isQuoted = (operand: string): boolean =>
    operand.length >= SHORTEST_NAMED_OPERAND && /[./]/.test(operand) &&
    found.text.includes(operand);
  return announcements.reverse().values()
    .map(({ raw }) => theOnly(commands, (command) => mentions(raw, nameOf(command)))).find(
      Boolean,
    ) ??
    theOnly(
      commands,
      (command) =>
        found.kind === "test"
          ? /test|spec|jest/.test(`${command.program} ${nameOf(command)}`)
          : found.kind === "error" && textsOf(command.operands).some(isQuoted),
    );
}

/** The commands that do the line's work, without those that only serve it. */
function mainCommands(commands: Invocation[]): Invocation[] {
  const working = commands.filter((command) => !onlyReads(command));
  const main = working.filter(({ program, subcommands }) =>
    !CHORE.test([program, ...subcommands.slice(0, 1)].join(" "))
  );
  const readers = commands.filter(({ isFedByPipe, program }) =>
    !isFedByPipe && !/^(?:cd|echo)$/.test(program)
  );
  return [main, working, readers].find(({ length }) => length > 0) ?? [];
}

/**
 * The cause, with the command that failed or all that may have. Where commands ran whatever became
 * of the others, each may have a cause of its own.
 */
export function blame(
  diagnostics: Diagnostic[],
  lines: OutputLine[],
  commands: Invocation[],
): [Diagnostic, Invocation[]][] {
  const main = mainCommands(commands);
  const areIndependent = main.length > 1 && main.some(({ decidesExit }) => !decidesExit);
  const isClear = ({ kind, at }: Diagnostic): boolean =>
    kind !== "guess" && lines.slice(at, at + 1).some(declaresError);
  const causes = [
    ...diagnostics.slice(0, 1),
    ...areIndependent ? diagnostics.slice(1, 20).filter(isClear) : [],
  ];
  const groups = Map.groupBy(
    causes,
    (found) => namedBy(found, commands) ?? culpritOf(found, lines, main) ?? found.kind,
  );
  const unclaimed = main.filter((command) => !groups.has(command));
  const unnamed = [...groups].flatMap(([key, [first]]) => typeof key === "string" && first || [])
    .sort((a, b) => a.at - b.at);
  return [...groups].flatMap(([key, [first]]): [Diagnostic, Invocation[]][] => {
    if (!first) return [];
    if (typeof key !== "string") return [[first, [key]]];
    const inTurn = unnamed.length === unclaimed.length && unclaimed[unnamed.indexOf(first)];
    return inTurn ? [[first, [inTurn]]] : first === causes[0] ? [[first, unclaimed]] : [];
  });
}
