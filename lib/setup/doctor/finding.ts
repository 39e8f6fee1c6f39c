export interface Finding {
  check: string;
  /** Only an error stops hardwon from working. */
  level: "ok" | "warning" | "error";
  message: string;
  remedy?: string;
  /** What `--fix` does about it. */
  fix?: () => unknown;
}

export interface Verdicts {
  ok(message: string): Finding;
  warning(message: string, remedy: string, fix?: Finding["fix"]): Finding;
  error(message: string, remedy: string, fix?: Finding["fix"]): Finding;
}

/** Words the findings of one check. */
export function verdicts(check: string): Verdicts {
  return {
    ok: (message) => ({ check, level: "ok", message }),
    warning: (message, remedy, fix) => ({ check, level: "warning", message, remedy, fix }),
    error: (message, remedy, fix) => ({ check, level: "error", message, remedy, fix }),
  };
}
