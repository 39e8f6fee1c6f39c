/** Whose text a line's output holds, as far as its commands say. */

import { READERS } from "./programs.ts";
import { type Invocation, onlyReads } from "./read.ts";
import { textsOf } from "./word.ts";

/** These print what a file holds. The other readers print names and numbers. */
const PRINTS_FILES =
  /^(?:cat|bat|tac|nl|head|tail|less|e?grep|rg|ag|sed|awk|cut|sort|uniq|jq|yq|diff|z(?:cat|grep)|strings)$/;
const PRINTS_RECORDS = /^(?:journalctl|dmesg|hardwon|bd|br)$/;
const PRINTS_NAMES = /^(?:status|list|ls-files|ls-tree|rev-parse|get-url|ps|images|freeze)$/;
const LOG_FILE = /\.(?:log|txt|out|output|err|snap|golden)\b|(?:^|\/)(?:tmp|logs?)\/|^\$/;

/** It prints a text that was there before: a file, a diff, a log or a lesson. */
function printsText(command: Invocation, written: string[]): boolean {
  const { program, subcommands, operands, isFedByPipe, redirects, runners, isCaptured } = command;
  const isFed = isFedByPipe && !runners.some(({ name }) => name === "xargs");
  const isSaved = redirects.some(({ target }) => target.written !== "/dev/null");
  if (isFed || isSaved || isCaptured || command.words.length === 0 || !onlyReads(command)) {
    return false;
  }
  // `make > log; tail log` prints what this very line has run.
  if (operands.some((operand) => written.includes(operand.written))) return false;
  if (READERS.has(program)) return PRINTS_FILES.test(program) || PRINTS_RECORDS.test(program);
  return !PRINTS_NAMES.test(subcommands.at(-1) ?? "");
}

export function textPrinters(commands: Invocation[]): Invocation[] {
  const written = commands.flatMap(({ program, operands, redirects }) =>
    textsOf(program === "tee" ? operands : redirects.map(({ target }) => target))
  );
  return commands.filter((command) => printsText(command, written));
}

/** The files whose text a command prints, as they were typed. */
export function filesPrintedBy({ program, operands }: Invocation): string[] {
  return PRINTS_FILES.test(program) ? textsOf(operands) : [];
}

/** What it prints may be an earlier run's output, which nothing tells from this run's. */
export function printsLog({ program, subcommands, operands }: Invocation): boolean {
  if (program === "git") return false;
  if (program === "hardwon") {
    return !/^(?:show|recall)$/.test(operands[0]?.written ?? subcommands[0] ?? "");
  }
  return !PRINTS_FILES.test(program) || operands.some(({ written }) => LOG_FILE.test(written));
}

/** The lines that `echo` prints, where the line holds them. */
export function echoedLines(commands: Invocation[]): Set<string> {
  const echoes = commands.filter(({ program }) => program === "echo" || program === "printf");
  return new Set(
    echoes.flatMap(({ operands }) => textsOf(operands).join(" ").split(/\\n|\n/)).map((line) =>
      line.trim()
    ),
  );
}
