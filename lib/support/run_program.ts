import { basename } from "node:path";
import process from "node:process";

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

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** Runs a program in a process group of its own, so that nothing it starts outlives the call. */
export async function runProgram(
  path: string,
  args: string[],
  options: RunOptions,
): Promise<RunResult> {
  const { spawn } = await import("node:child_process");
  const { cwd, deadline, env, input } = options;
  const child = spawn(path, args, { cwd, env: { ...process.env, ...env }, detached: true });
  const endGroup = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch { /* The group has ended already. */ }
  };
  return await new Promise((resolve, reject) => {
    const giveUp = (cause: string): void => {
      clearTimeout(timer);
      endGroup();
      reject(new Error(`${basename(path)} ${cause}`));
    };
    const timer = setTimeout(giveUp, Math.max(0, deadline - Date.now()), "did not answer in time");
    let size = 0;
    const collect = (stream: NodeJS.ReadableStream): Buffer[] => {
      const chunks: Buffer[] = [];
      stream.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > MAX_OUTPUT_BYTES) giveUp("printed more than 256 MB");
        else chunks.push(chunk);
      });
      return chunks;
    };
    const stdout = collect(child.stdout), stderr = collect(child.stderr);
    child.on("error", (error) => giveUp(`could not start: ${error.message}`));
    child.on("exit", endGroup);
    child.on("close", (code) => {
      clearTimeout(timer);
      resolve({
        ok: code === 0,
        stdout: Buffer.concat(stdout).toString(),
        stderr: Buffer.concat(stderr).toString(),
      });
    });
    child.stdin.on("error", () => {/* A program need not read its input. */}).end(input);
  });
}
