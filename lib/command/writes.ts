/** The plain ways in which a shell command changes a file. */

import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { flagOf } from "./call.ts";
import type { Invocation } from "./read.ts";
import { textsOf } from "./word.ts";

export interface ShellWrite {
  /** Absolute. */
  path: string;
  /** It goes with all that is below it. */
  isRemoval?: boolean;
  /** What is written, where the line holds that. */
  text?: string;
  appends?: boolean;
}

/** The folder that a command works in. */
export function folderOf(invocation: Invocation, cwd: string): string {
  const chosen = /^(?:git|make|pnpm)$/.test(invocation.program) &&
    invocation.flags.find(({ written, name, isGlobal }) =>
      written === "-C" && (isGlobal || name !== "-C")
    );
  return resolve(cwd, ...invocation.moves, chosen && chosen.value?.value || ".");
}

function targetsOf(invocation: Invocation, isFolder: (path: string) => boolean): ShellWrite[] {
  const { program, subcommands, input } = invocation;
  const operands = textsOf(invocation.operands);
  const tool = program === "git" ? subcommands[0] : program;
  if (tool === "tee") {
    const appends = Boolean(flagOf(invocation, "-a", "--append"));
    return operands.map((path) => ({ path, text: input, appends }));
  }
  if (tool === "rm") return operands.map((path) => ({ path, isRemoval: true }));
  if (tool === "sed" && flagOf(invocation, "--in-place")) {
    const files = operands.filter(Boolean).slice(
      flagOf(invocation, "--expression", "--file") ? 0 : 1,
    );
    return files.map((path) => ({ path }));
  }
  if (tool !== "cp" && tool !== "mv") return [];
  const folder = flagOf(invocation, "--target-directory")?.value?.written;
  const target = folder ?? operands.pop() ?? "";
  const isInto = folder !== undefined || target.endsWith("/") || isFolder(target);
  return operands.flatMap((source) => [
    { path: isInto ? join(target, basename(source)) : target },
    ...tool === "mv" ? [{ path: source, isRemoval: true }] : [],
  ]);
}

export function writesOf(
  invocation: Invocation,
  cwd: string,
  isFolder: (path: string) => boolean,
): ShellWrite[] {
  if (flagOf(invocation, "--help", "--dry-run") && invocation.redirects.length === 0) return [];
  const { program, words, input, redirects } = invocation;
  const folder = folderOf(invocation, cwd);
  const absolute = (path: string): string =>
    resolve(folder, path.replace(/^(?:~|\$HOME)(?=\/)/, homedir()).replace(/^\$PWD\//, ""));
  const text = program === "cat"
    ? input
    : /^(?:echo|printf)$/.test(program)
    ? textsOf(words.slice(1)).join(" ")
    : undefined;
  return [
    ...redirects.map(({ target, appends }) => ({ path: target.written, text, appends })),
    ...targetsOf(invocation, (path) => isFolder(absolute(path))),
  ].filter(({ path }) => path !== "" && !path.startsWith("/dev/"))
    .map((write) => ({ ...write, path: absolute(write.path) }));
}
