/** A failure whose exit code a pipe, a `||` or a later command has hidden. */

import { complaintsIn } from "./complaints.ts";
import { programOf, type SimpleCommand, simpleCommands } from "./shell.ts";
import type { ShellRun } from "./shell_run.ts";

/** These only pass on what some file, log or earlier run says. */
const READERS = new Set(
  ("cat bat tac head tail less grep egrep rg ag sed awk cut sort uniq wc jq yq diff find fd ls tree echo printf " +
    "cd pwd true sleep export set test [ which zcat zgrep strings journalctl dmesg hardwon bd br")
    .split(" "),
);
const READING_VERBS =
  /^(?:git (?:-C \S+ )?(?:log|show|diff|grep|blame|status)|gh \w+ (?:view|list|diff|checks|watch)|.* logs?\b(?![./-]))/;

/** A command that only looks at files, or trims what another prints. */
export function isPlumbing(command: SimpleCommand): boolean {
  return command.isFedByPipe || READERS.has(programOf(command) ?? "");
}

function onlyReads(command: SimpleCommand): boolean {
  const program = programOf(command) ?? "";
  const words = [program, ...command.words.slice(1, 5).map(({ value }) => value)].join(" ");
  return isPlumbing(command) || READING_VERBS.test(words);
}

const RED_TOTAL =
  /(?:^\W*|[,:|;] +|Found )[1-9]\d* (?:tests? )?(?:fail|errors?\b)|^(?:--- )?FAIL|\(fail\)/m;
const GREEN_TOTAL =
  /\b0 (?:fail|errors\b)|\b\d+ (?:pass(?:ed|ing)?)\b|^(?:ok\s|PASS\b|OK$)|\b(?:built|compiled) (?:in|successfully)|\bbuild succe/im;

export function isHiddenFailure({ command, output }: ShellRun): boolean {
  const isGreen = GREEN_TOTAL.test(output) && !RED_TOTAL.test(output);
  if (isGreen || complaintsIn(output).every(({ kind }) => kind === "hint" || kind === "guess")) {
    return false;
  }
  return simpleCommands(command)?.some((part) => !part.decidesExit && !onlyReads(part)) ?? false;
}
