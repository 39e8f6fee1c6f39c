export interface ShellRun {
  /** In the syntax of sh. */
  command: string;
  /** The line as it was typed, where that was PowerShell. */
  typed?: string;
  /** Standard output and standard error together. */
  output: string;
  /** Unknown for a command that was interrupted or is still running. */
  outcome: "passed" | "failed" | "unknown";
  /** How long it ran, where the agent says. */
  durationMs?: number;
  /** Absent where the agent does not say. */
  shell?: Shell;
  /** Kept by `failuresOf`, so that all hooks share one reading. */
  failures?: Failure[];
}

const MAY_HIDE_EXIT = /[|;\n]/;
const MAY_COMPLAIN =
  /err|fail|fatal|panic|exception|not found|no such|no matches|denied|refused|rejected|illegal|invalid|unknown|recognized|[a-z]-\w+ ?: |conflict|fault|abort|killed|emerg|\*\*\* |exit status|Node\.js v|Traceback|:\d+:|[×✗✕✖✘●]|not ok|#test_|^\s*(?:E |---- |__+ |\*\* \(|\d+\) |\(eval\)|\S*sh: )/im;

/** A quick test that loads nothing. Nearly every command that passed ends here. */
export function mayHaveFailed({ outcome, command, output }: ShellRun): boolean {
  if (outcome !== "passed") return outcome === "failed";
  return MAY_HIDE_EXIT.test(command) && MAY_COMPLAIN.test(output);
}

/** What went wrong in a run. The readers are loaded only where something may have. */
export async function failuresOf(run: ShellRun): Promise<Failure[]> {
  if (!mayHaveFailed(run)) return [];
  return run.failures ??= (await import("./read.ts")).readFailures(run);
}

import defer * as powerShell from "../command/powershell.ts";
import { type Shell, SYSTEM } from "../support/system.ts";
import type { Failure } from "./read.ts";

export function asSh(line: string, shell = SYSTEM.agentShell): string {
  return shell === "powershell" ? powerShell.powerShellAsSh(line) : line;
}

/** A run as an agent reports it, in the form that all readers take. */
export function inSh(run: ShellRun): ShellRun {
  const shell = run.shell ?? SYSTEM.agentShell;
  return shell === "sh"
    ? run
    : { ...run, shell, command: asSh(run.command, shell), typed: run.command };
}
