import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import process from "node:process";
import { shellWord } from "./text.ts";

/** The launcher sets this in the binary that is shipped. */
export const running = { servesAllNames: false };

// @ts-types="@types/which"
import defer * as which from "which";

/** The program at a path. On Windows that has an extension such as `.exe` too. */
export function programAt(path: string): string | undefined {
  return which.default.sync(path, { nothrow: true }) ?? undefined;
}

export function isProgram(path: string): boolean {
  return isAbsolute(path) && programAt(path) !== undefined;
}

/** Looks on PATH. Relative entries and the current folder are left out, since they would run a repository's own files. */
export function findProgram(name: string): string | undefined {
  return (process.env.PATH ?? "").split(delimiter).values().filter((folder) => isAbsolute(folder))
    .map((folder) => programAt(join(folder, name))).find(Boolean);
}

/** The folder of the running binary, where the other five normally are. */
export function ownFolder(): string {
  return dirname(process.execPath);
}

/** The folder that we were started from, before any link is followed. */
export function launchFolder(): string {
  const typed = process.argv0;
  return dirname((typed.includes("/") ? resolve(typed) : findProgram(typed)) ?? process.execPath);
}

/** How to type `hardwon` in a shell here, or undefined where it cannot be found. */
export function hardwonCommand(): string | undefined {
  if (findProgram("hardwon")) return "hardwon";
  const sibling = join(ownFolder(), "hardwon");
  return isProgram(sibling) ? shellWord(sibling) : undefined;
}

const MAX_ANCESTORS = 6;

/** The command lines of the processes that this one runs under, nearest first. Empty without ps. */
export function ancestorCommands(): string[] {
  const ps = findProgram("ps");
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const table = ps &&
    spawnSync(ps, ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8", timeout: 1000 })
      .stdout;
  const commands: string[] = [];
  for (let pid = String(process.ppid); table && commands.length < MAX_ANCESTORS;) {
    const [, parent, command] = new RegExp(`^ *${pid} +(\\d+) (.*)`, "m").exec(table) ?? [];
    if (!parent || !command) break;
    commands.push(command);
    pid = parent;
  }
  return commands;
}
