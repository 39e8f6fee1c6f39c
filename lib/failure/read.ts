/** What went wrong in a run, and in which of its commands. */

import { type Invocation, onlyReads, readCommands } from "../command/read.ts";
import { redact } from "../secrets/redact.ts";
import { blame } from "./blame.ts";
import { readDiagnostics } from "./diagnostics.ts";
import { declaresError, type Diagnostic } from "./generic.ts";
import { type Line, outputLines } from "./lines.ts";
import type { ShellRun } from "./run.ts";
import { signatureOf } from "./signature.ts";

export interface Failure {
  cause: Diagnostic;
  /** The other lines that complain. A lesson may quote any of them. */
  others: Diagnostic[];
  signature: string;
  /** The command that failed, or all that it may have been. */
  commands: Invocation[];
}

const MAX_OTHERS = 12;
const RED_TOTAL =
  /(?:^\W*|[,:|;] +|Found )[1-9]\d* (?:tests? )?(?:fail|errors?\b)|^(?:--- )?FAIL|\(fail\)/m;
const GREEN_TOTAL =
  /\b0 (?:fail|errors\b)|\b\d+ (?:pass(?:ed|ing)?)\b|^(?:ok\s|PASS\b|OK$)|\b(?:built|compiled) (?:in|successfully)|\bbuild succe/im;

/** A pipe, a `||` or a later command can hide an exit code, and then only the output tells. */
function looksFailed(lines: Line[], cause: Diagnostic): boolean {
  const text = lines.map(({ text }) => text).join("\n");
  if (RED_TOTAL.test(text)) return true;
  return !GREEN_TOTAL.test(text) && (cause.kind === "test" || lines.some(declaresError));
}

/** Empty for a run that went well. */
export function readFailures({ command, output, outcome }: ShellRun): Failure[] {
  const lines = outputLines(output);
  const diagnostics = readDiagnostics(lines);
  const [cause = { text: "", kind: "guess", at: 0 }] = diagnostics;
  const isHidden = outcome !== "failed";
  if (isHidden && !looksFailed(lines, cause)) return [];
  const all = readCommands(command) ?? [];
  // Where nothing but a file or a log was read, an error in the output is only its content.
  const hides = (part: Invocation): boolean => !part.decidesExit && !onlyReads(part);
  if (isHidden && !all.some(hides) && !cause.text.startsWith("(eval):")) return [];
  const suspects = all.filter(({ decidesExit }) => !isHidden || !decidesExit);
  const causes = blame([cause, ...diagnostics.slice(1)], lines, suspects);
  return causes.map(([cause, culprits]) => ({
    cause,
    others: diagnostics.filter((other) => other !== cause).slice(0, MAX_OTHERS),
    // Without a word of output, only the command tells one failure from another.
    signature: signatureOf({ ...cause, text: redact(cause.text || command.slice(0, 1000)) }),
    commands: culprits,
  }));
}
