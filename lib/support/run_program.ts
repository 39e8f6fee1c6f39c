import type { ChildProcess } from "node:child_process";
import { closeSync, fstatSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename } from "node:path";
import process from "node:process";
import defer * as crossSpawn from "cross-spawn";
import { readTail } from "./files.ts";
import { join } from "./paths.ts";
import { SYSTEM } from "./system.ts";
import { PRIVATE_FILE } from "./user_folders.ts";

export interface RunOptions {
  cwd: string;
  /** When to give up, as a `Date.now()` value. */
  deadline: number;
  /** Added to this process's environment. */
  env?: Record<string, string>;
  input?: string;
}

export interface RunResult {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** The program was still running at its deadline. */
export class TooSlow extends Error {}

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** Gives a group ten seconds to end in order, and then ends it. */
const REAPER =
  `for _ in 1 2 3 4 5 6 7 8 9 10; do sleep 1; kill -0 "-$1" || exit; done; kill -KILL "-$1"`;

/**
 * An unlinked temporary file. Unlike a pipe, it still takes a program's output after we have
 * stopped waiting.
 */
function scratchFile(content = ""): number {
  const path = join(tmpdir(), `hardwon-${crypto.randomUUID()}`);
  writeFileSync(path, content, { ...PRIVATE_FILE, flag: "wx" });
  const file = openSync(path, "r+");
  rmSync(path);
  return file;
}

function signalGroup(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (!SYSTEM.hasProcessGroups) child.kill();
    else if (child.pid) process.kill(-child.pid, signal);
  } catch { /* The group has ended already. */ }
}

/** Resolves to the exit code. Whatever the program started ends with it. */
async function waitFor(
  path: string,
  args: string[],
  options: RunOptions,
  stdio: number[],
): Promise<number | null> {
  const { spawn } = crossSpawn;
  const env = { ...process.env, ...options.env };
  const child = spawn(path, args, {
    cwd: options.cwd,
    env,
    stdio,
    detached: SYSTEM.hasProcessGroups,
    windowsHide: true,
  });
  return await new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      // bd gets time to end by itself, since even a read may be migrating its database.
      child.removeAllListeners("exit").unref();
      signalGroup(child, "SIGTERM");
      const unseen = {
        detached: true,
        stdio: "ignore",
        cwd: "/",
        env: { PATH: "/usr/bin:/bin" },
      } as const;
      if (SYSTEM.hasProcessGroups) {
        spawn("/bin/sh", ["-c", REAPER, "sh", String(child.pid)], unseen).unref();
      }
      reject(new TooSlow(`${basename(path)} did not answer in time`));
    }, Math.max(0, options.deadline - Date.now()));
    child.on("error", (error) => {
      clearTimeout(timer);
      reject(new Error(`${basename(path)} could not start: ${error.message}`));
    });
    child.on("exit", (code) => {
      clearTimeout(timer);
      signalGroup(child, "SIGKILL");
      resolve(code);
    });
  });
}

/** Runs a program in a process group of its own, so that nothing it starts lives on. */
export async function runProgram(
  path: string,
  args: string[],
  options: RunOptions,
): Promise<RunResult> {
  const stdio = [scratchFile(options.input), scratchFile(), scratchFile()];
  try {
    const code = await waitFor(path, args, options, stdio);
    const [stdout = "", stderr = ""] = stdio.slice(1).map((file) => {
      if (fstatSync(file).size > MAX_OUTPUT_BYTES) {
        throw new Error(`${basename(path)} printed more than 256 MB`);
      }
      return readTail(file, MAX_OUTPUT_BYTES).toString();
    });
    return { ok: code === 0, stdout, stderr };
  } finally {
    for (const file of stdio) closeSync(file);
  }
}
