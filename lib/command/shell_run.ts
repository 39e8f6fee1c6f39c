import defer * as powerShell from "./powershell/as_sh.ts";
import { type Shell, SYSTEM } from "../support/system.ts";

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
}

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
