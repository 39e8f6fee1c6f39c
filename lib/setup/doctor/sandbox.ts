import { statSync } from "node:fs";
import process from "node:process";

export const OUTSIDE_SANDBOX = "A sandbox hides it. Run hardwon doctor in a terminal of your own.";

/** The hooks run outside the sandbox that an agent runs its commands in. */
export function isSandboxed(): boolean {
  return Boolean(process.env.SANDBOX_RUNTIME || process.env.CODEX_SANDBOX);
}

/** A sandbox guards a settings file that does not exist by putting a device in its place. */
export function isHidden(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isCharacterDevice() ?? false;
}
