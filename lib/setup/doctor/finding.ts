import { statSync } from "node:fs";
import process from "node:process";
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
export function findingsOf(check: string): Verdicts {
  return {
    ok: (message) => ({ check, level: "ok", message }),
    warning: (message, remedy, fix) => ({ check, level: "warning", message, remedy, fix }),
    error: (message, remedy, fix) => ({ check, level: "error", message, remedy, fix }),
  };
}

export const OUTSIDE_SANDBOX = "A sandbox hides it. Run hardwon doctor in a terminal of your own.";

/** The hooks run outside the sandbox that an agent runs its commands in. */
export function isSandboxed(): boolean {
  return Boolean(process.env.SANDBOX_RUNTIME || process.env.CODEX_SANDBOX);
}

/** A sandbox guards a settings file that does not exist by putting a device in its place. */
export function isHidden(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isCharacterDevice() ?? false;
}
