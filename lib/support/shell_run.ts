export interface ShellRun {
  command: string;
  /** Standard output and standard error together. */
  output: string;
  /** Unknown for a command that was interrupted or is still running. */
  outcome: "passed" | "failed" | "unknown";
  /** How long it ran, where the agent says. */
  durationMs?: number;
  isPowerShell?: boolean;
}

const MAY_HIDE_EXIT = /[|;\n]/;
const MAY_COMPLAIN =
  /err|fail|fatal|panic|exception|not found|no such|denied|refused|illegal|invalid|unrecognized|conflict|:\d+:\d+|[×✗✕●]|not ok|\bE[AC][A-Z]{4}/i;

/** A quick test that loads nothing. Nearly every command that passed ends here. */
export function mayHaveFailed({ outcome, command, output }: ShellRun): boolean {
  if (outcome !== "passed") return outcome === "failed";
  return MAY_HIDE_EXIT.test(command) && MAY_COMPLAIN.test(output);
}

/** Whether it failed, by its exit code or, where that is hidden, by what it printed. */
export async function hasFailed(run: ShellRun): Promise<boolean> {
  if (!mayHaveFailed(run)) return false;
  return run.outcome === "failed" || (await import("./hidden_failure.ts")).isHiddenFailure(run);
}
