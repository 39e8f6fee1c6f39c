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
