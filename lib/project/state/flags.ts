import { existsSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import process from "node:process";
import { hasCode, unlessMissing } from "../../support/errors.ts";
import { readText } from "../../support/files.ts";
import { fingerprint } from "../../support/fingerprint.ts";
import { asObject, type JsonObject, parseJson } from "../../support/json.ts";
import { join } from "../../support/paths.ts";
import { makePrivateFolder, PRIVATE_FILE } from "../../support/user_folders.ts";
import { pruneState } from "./prune.ts";

/**
 * A folder of empty files, each of which says that something has happened. Creating a file is
 * atomic, so hooks that run at the same time need no lock to agree on who was first.
 */
export class Flags {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** A group of flags within these. */
  under(name: string): Flags {
    return new Flags(this.pathOf(name));
  }

  /** Sets a flag, and returns whether this call was the one that set it. */
  claim(name: string): boolean {
    if (makePrivateFolder(this.folder)) pruneState();
    try {
      writeFileSync(this.pathOf(name), "", { ...PRIVATE_FILE, flag: "wx" });
      return true;
    } catch (error) {
      if (hasCode(error, "EEXIST")) return false;
      throw error;
    }
  }

  /** As `claim`, for what is better done again than never where no flag can be kept. */
  claimIfPossible(name: string): boolean {
    try {
      return this.claim(name);
    } catch {
      return true;
    }
  }

  /** Uses up one of `limit` turns. Returns its number from 1, or 0 where none is left. */
  takeTurn(limit: number): number {
    for (let turn = 1; turn <= limit; turn++) if (this.claim(String(turn))) return turn;
    return 0;
  }

  has(name: string): boolean {
    return existsSync(this.pathOf(name));
  }

  /** Milliseconds since the flag was set, or Infinity where it is not set. */
  ageOf(name: string): number {
    return Date.now() -
      (statSync(this.pathOf(name), { throwIfNoEntry: false })?.mtimeMs ?? -Infinity);
  }

  /** Sets a flag that holds a small value. */
  write(name: string, value: object): void {
    this.claim(name);
    writeFileSync(this.pathOf(name), JSON.stringify(value));
  }

  read(name: string): JsonObject {
    return asObject(parseJson(readText(this.pathOf(name)) ?? ""));
  }

  exists(): boolean {
    return existsSync(this.folder);
  }

  /** All at once, so that a flag which another hook sets meanwhile is not swept away too. */
  clear(): void {
    const cleared = `${this.folder}.${process.pid}`;
    unlessMissing(() => renameSync(this.folder, cleared));
    rmSync(cleared, { recursive: true, force: true });
  }

  names(): string[] {
    return unlessMissing(() => readdirSync(this.folder)) ?? [];
  }

  remove(name: string): void {
    rmSync(this.pathOf(name), { recursive: true, force: true });
  }

  private pathOf(name: string): string {
    return join(this.folder, safeName(name));
  }
}

/** A file name for any text. A plain id stays readable, and nothing can become a path. */
export function safeName(text: string): string {
  return /^\w[\w.-]{0,127}$/.test(text) ? text : fingerprint(text);
}
