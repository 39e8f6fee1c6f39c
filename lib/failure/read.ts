/** What went wrong in a run, and in which of its commands. */

import { echoedLines, printsLog, textPrinters } from "../command/output.ts";
import { READERS } from "../command/programs.ts";
import { type Invocation, onlyReads, readCommands } from "../command/read.ts";
import type { ShellRun } from "../command/shell_run.ts";
import { redact } from "../secrets/redact.ts";
import { blame } from "./blame.ts";
import { opensReport, readDiagnostics } from "./diagnostics.ts";
import { CONSEQUENCE, SHELL_PREFIX, START_UP_SCRIPT } from "./forms.ts";
import { declaresError, type Diagnostic } from "./generic.ts";
import { type OutputLine, outputLines } from "./lines.ts";
import { blanked, complaintAmongText, isSaidBy } from "./read_text.ts";
import { signatureOf } from "./signature.ts";
import { mayBeLogged, verdictOf } from "./verdict.ts";

export interface Failure {
  cause: Diagnostic;
  /** The other lines that complain. A lesson may quote any of them. */
  others: Diagnostic[];
  signature: string;
  /** The command that failed, or all that it may have been. */
  commands: Invocation[];
}

const MAX_OTHERS = 12;

const FOUND_NOTHING =
  /no such file|cannot (?:access|stat|open)|can't (?:read|open)|not found|is a directory|\bno \S+ in /i;

/**
 * The search or listing that reports here that it found nothing. A failed `cd` does not count,
 * since it is a mistake.
 */
function lookerIn(line: OutputLine, commands: Invocation[]): Invocation | undefined {
  if (/^Get-\w+ ?: Cannot find path/.test(line.text)) {
    return commands.find(({ program }) => READERS.has(program));
  }
  if (SHELL_PREFIX.test(line.raw) || !FOUND_NOTHING.test(line.text)) return undefined;
  return commands.find((command) =>
    READERS.has(command.program) && command.program !== "cd" && isSaidBy([command], line)
  );
}

/** What the shell prints while it starts is no part of the run, unless the command reads that script itself. */
function isFromStartUp({ raw }: OutputLine, command: string): boolean {
  const [match, script] = START_UP_SCRIPT.exec(raw) ?? [];
  return match !== undefined && !(script && command.includes(script));
}

/** A search or a listing at the end of a line sets its exit code, whatever became of the work before. */
function endsInLook(commands: Invocation[]): boolean {
  const last = commands.findLast(({ isCaptured }) => !isCaptured);
  return last !== undefined && READERS.has(last.program) &&
    (!last.isFedByPipe || /grep|rg/.test(last.program)) &&
    !commands.some((command) => command.decidesExit && !READERS.has(command.program));
}

/** Without an exit code, only a runner's verdict or a line that calls itself an error tells. */
function looksFailed(lines: OutputLine[], cause: Diagnostic | undefined): boolean {
  const verdict = verdictOf(lines);
  if (verdict) return verdict === "red";
  // A cross or warning sign alone is weak evidence, since people also put one before a heading.
  const isSign = (text: string): boolean => /^[❌●]/.test(text) && !text.includes(" › ");
  return (cause?.kind === "test" && !isSign(cause.text)) ||
    lines.some((line) => declaresError(line) && !isSign(line.text));
}

interface Account {
  lines: OutputLine[];
  /** The cause first. Empty where nothing is known to have failed. */
  diagnostics: Diagnostic[];
}

/**
 * A line that starts with the failed program's name is certain. One that a test may have logged is
 * only a guess.
 */
function diagnose(lines: OutputLine[], commands: Invocation[], hasFailed: boolean): Diagnostic[] {
  return readDiagnostics(lines).map((found, rank) => {
    const line = lines[found.at];
    if (found.kind === "error" && mayBeLogged(lines, found.at)) return { ...found, kind: "guess" };
    return hasFailed && rank === 0 && found.kind === "guess" && line && isSaidBy(commands, line)
      ? { ...found, kind: "error" }
      : found;
  });
}

/** For a line whose output is all its own. */
function readPlain(lines: OutputLine[], commands: Invocation[], hasFailed: boolean): Account {
  const diagnostics = diagnose(lines, commands, hasFailed);
  if (hasFailed) {
    return {
      lines,
      diagnostics: diagnostics.length > 0 ? diagnostics : [{ text: "", kind: "guess", at: 0 }],
    };
  }
  const mayHide = commands.some((command) => !command.decidesExit && !onlyReads(command)) ||
    diagnostics[0]?.text.startsWith("(eval):");
  return { lines, diagnostics: mayHide && looksFailed(lines, diagnostics[0]) ? diagnostics : [] };
}

/** For a line that also prints files. A cause counts only where it cannot be their text. */
function readBesideText(
  all: OutputLine[],
  commands: Invocation[],
  printers: Invocation[],
  hasFailed: boolean,
): Account {
  const workers = commands.filter((command) =>
    !onlyReads(command) || (hasFailed && command.decidesExit && !READERS.has(command.program))
  );
  const lastWorker = commands.findLastIndex((command) => workers.includes(command));
  const isTextAfter = printers.some((printer) => commands.indexOf(printer) > lastWorker);
  const { lines, rest, sure, isFirst } = complaintAmongText(all, commands, isTextAfter);
  const [cause, ...others] = diagnose(lines, commands, hasFailed);
  const line = cause && lines[cause.at];
  // Where the file's text starts is a guess, so the cause must not depend on it.
  const isStable = !isTextAfter || readDiagnostics(rest)[0]?.text === cause?.text;
  if (!cause || !line || cause.kind === "guess" || !isStable) return { lines, diagnostics: [] };
  const isSure = ({ at }: Diagnostic): boolean => sure.some((own) => own.at === at);
  const isSigned = isSaidBy(commands, line);
  const isOwn = (isSure(cause) || sure.some(opensReport)) && !CONSEQUENCE.test(cause.text);
  const mayHide = workers.some(({ decidesExit }) => !decidesExit);
  const isBeforeText = isFirst &&
    printers.every((printer) => commands.indexOf(printer) > lastWorker);
  const isEvident = isSigned ||
    ((isBeforeText || cause.kind === "code") && looksFailed(lines, cause)) ||
    verdictOf(lines) === "red";
  const isProven = workers.length === 0 || printers.some(printsLog)
    ? hasFailed && (isSigned || (workers.length > 0 && !isTextAfter && !others.some(isSure)))
    : hasFailed || (mayHide && isEvident);
  const isShellRefusal = line.raw.startsWith("(eval):") && !printers.some(printsLog);
  return {
    lines,
    diagnostics: isShellRefusal || (isOwn && isProven) ? [cause, ...others.filter(isSure)] : [],
  };
}

/** Empty for a run that went well, and where that is unclear. */
export function readFailures({ command, output, outcome }: ShellRun): Failure[] {
  const commands = readCommands(command) ?? [];
  const echoed = echoedLines(commands);
  const all = outputLines(output).map((line) =>
    isFromStartUp(line, command) ? blanked(line) : line
  );
  const own = all.map((line) =>
    echoed.has(line.raw.trim()) || lookerIn(line, commands) ? blanked(line) : line
  );
  const isExitHidden = outcome !== "failed" || (endsInLook(commands) && !commands.every(onlyReads));
  const printers = textPrinters(commands);
  // `git show` or `gh pr diff` prints either its text or its error.
  const hasPrinterFailed = !isExitHidden && printers.length === 1 &&
    commands.every((other) =>
      other.isFedByPipe || other.isCaptured || other.program === "cd" ||
      (other === printers[0] && !READERS.has(other.program))
    );
  const { lines, diagnostics } =
    printers.length === 0 || (hasPrinterFailed && !/^@@ /m.test(output))
      ? readPlain(own, commands, !isExitHidden)
      : readBesideText(own, commands, printers, !isExitHidden);
  const failure = (cause: Diagnostic, culprits: Invocation[], others: Diagnostic[]): Failure => ({
    cause,
    others: others.filter((other) => other !== cause).slice(0, MAX_OTHERS),
    // Without a word of output, only the command tells one failure from another.
    signature: signatureOf({ ...cause, text: redact(cause.text || command.slice(0, 1000)) }),
    commands: culprits,
  });
  if (outcome === "failed" && diagnostics.every(({ kind }) => kind === "guess")) {
    const look = all.find((line) => lookerIn(line, commands));
    if (look) {
      return [
        failure(
          { text: look.text, kind: "look", at: look.at },
          [lookerIn(look, commands) ?? []].flat(),
          [],
        ),
      ];
    }
    if (commands.length > 0 && commands.every(({ program }) => READERS.has(program))) return [];
  }
  const suspects = commands.filter(({ decidesExit }) => !isExitHidden || !decidesExit);
  return blame(diagnostics, lines, suspects).map(([cause, culprits]) =>
    failure(cause, culprits, diagnostics)
  );
}
