import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import process from "node:process";
import { join } from "./paths.ts";

/** The XDG specification says to ignore a relative value. */
export function xdgFolder(variable: string, fallback: string): string {
  const value = process.env[variable];
  return value && isAbsolute(value) ? value : join(homedir(), fallback);
}

export function configFolder(): string {
  return join(xdgFolder("XDG_CONFIG_HOME", ".config"), "hardwon");
}

export function cacheFolder(): string {
  return join(xdgFolder("XDG_CACHE_HOME", ".cache"), "hardwon");
}

export function stateFolder(): string {
  return join(xdgFolder("XDG_STATE_HOME", ".local/state"), "claude", "hardwon");
}

/** The root of the personal store, which is laid out as a project's is. */
export function personalRoot(): string {
  return join(xdgFolder("XDG_DATA_HOME", ".local/share"), "hardwon", "personal");
}

export function nudgeFolder(): string {
  return join(stateFolder(), "..", "vault-nudge");
}

/** Options that make a new file readable by its owner alone. */
export const PRIVATE_FILE = { mode: 0o600 };

/** Returns whether the folder is new. */
export function makePrivateFolder(folder: string): boolean {
  return mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined;
}
