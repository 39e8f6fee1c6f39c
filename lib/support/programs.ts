import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, isAbsolute } from "node:path";
import process from "node:process";
import { dirname, join, relative, resolve, withSlashes } from "./paths.ts";
import { type Shell, SYSTEM } from "./system.ts";
import { powerShellWord, shellWord } from "./text.ts";

/** The launcher sets this in the binary that is shipped. */
export const running = { servesAllNames: false };

function canRun(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The program at a path, by any of its extensions. The `which` package would add a millisecond to every hook. */
function programAt(path: string): string | undefined {
  const { programExtensions } = SYSTEM;
  const isComplete = programExtensions.some((extension) => path.toLowerCase().endsWith(extension));
  return (isComplete ? [""] : programExtensions).map((extension) => withSlashes(path) + extension)
    .find(canRun);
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
  return dirname(
    (withSlashes(typed).includes("/") ? resolve(typed) : findProgram(typed)) ?? process.execPath,
  );
}

/** The file that a program of ours has in a folder. */
export function binaryIn(folder: string, name = "hardwon"): string {
  return join(folder, name + SYSTEM.programSuffix);
}

/** A program's name, without its folder and extension. */
export function programName(path: string): string {
  const name = basename(withSlashes(path));
  return /\.exe$/i.test(name) ? name.slice(0, -".exe".length).toLowerCase() : name;
}

/** How to type `hardwon` in a shell here, or undefined where it cannot be found. */
export function hardwonCommand(shell?: Shell): string | undefined {
  if (findProgram("hardwon")) return "hardwon";
  const sibling = binaryIn(ownFolder());
  if (!isProgram(sibling)) return undefined;
  if (shellWord(sibling) === sibling) return sibling;
  // Git Bash and PowerShell both take a path from `~`, while they would quote a full path
  // differently.
  const fromHome = `~/${relative(homedir(), sibling)}`;
  if (SYSTEM.hasDrives && /^~(?:\/\.?[\w-]+)+\.exe$/.test(fromHome)) return fromHome;
  return (shell ?? SYSTEM.ownShell) === "powershell"
    ? `& ${powerShellWord(sibling)}`
    : shellWord(sibling);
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
