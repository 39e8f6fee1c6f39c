/** The plain ways in which a shell command changes a file. */

import { homedir } from "node:os";
import { basename, isAbsolute } from "node:path";
import { join, resolve } from "../support/paths.ts";
import { flagOf } from "./call.ts";
import { printedBy } from "./parse.ts";
import type { Invocation } from "./read.ts";
import { type ShellWord, textsOf } from "./word.ts";

export interface ShellWrite {
  /** Absolute. It may hold a wildcard. */
  path: string;
  /** It goes with all that is below it. */
  isRemoval?: boolean;
  /** What is written, where the line holds that. */
  text?: string;
  /** What that takes the place of. By default the whole file. */
  replaced?: string;
}

const FOLDER_FLAGS: Record<string, string[]> = {
  git: ["-C"],
  go: ["-C"],
  make: ["--directory"],
  npm: ["--prefix"],
  pnpm: ["--dir"],
  yarn: ["--cwd"],
  bun: ["--cwd"],
  uv: ["--directory"],
};

function chosenFolder({ program, flags }: Invocation): ShellWord | undefined {
  const names = Object.hasOwn(FOLDER_FLAGS, program) ? FOLDER_FLAGS[program] : [];
  return flags.find(({ name, isGlobal }) =>
    names?.includes(name) && (isGlobal || program !== "git")
  )?.value;
}

function expanded(path: string): string {
  return path.replace(/^(?:~|\$HOME)(?=\/)/, homedir()).replace(/^\$PWD\//, "");
}

/** The folder that a command works in, as far as the line says. */
export function folderOf(invocation: Invocation, cwd: string): string {
  const chosen = expanded(chosenFolder(invocation)?.written ?? "");
  return resolve(cwd, ...invocation.moves, /^$|[$`]/.test(chosen) ? "." : chosen);
}

export function isFolderKnown(invocation: Invocation): boolean {
  const chosen = expanded(chosenFolder(invocation)?.written ?? "");
  const isRedirected = invocation.env.GIT_DIR ||
    (invocation.program === "git" && flagOf(invocation, "--git-dir"));
  return !/[$`]|\{\}/.test(chosen) && !isRedirected &&
    (!invocation.isFolderUnknown || isAbsolute(chosen));
}

const SUBSTITUTION = /\bs([^\w\s])((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1/g;

/** The files of `sed -i` or `perl -i`, with what the script takes out and puts in. */
function editedInPlace(invocation: Invocation): ShellWrite[] {
  const expressions = invocation.flags.filter(({ name }) => name === "--expression").flatMap((
    { value },
  ) => value ?? []);
  const files = textsOf(invocation.operands).filter(Boolean);
  const script = expressions.length > 0 || flagOf(invocation, "--file")
    ? textsOf(expressions).join("\n")
    : files.shift() ?? "";
  const substitutions = [...script.slice(0, 10_000).matchAll(SUBSTITUTION)];
  const parts = (at: number): string =>
    substitutions.map((match) => match[at]).join("\n").replaceAll("\\n", "\n").replaceAll("\\", "");
  return files.map((path) => ({ path, replaced: parts(2), text: parts(3) }));
}

/** A search that deletes or edits what it finds. With a test, it changes only some of what is below. */
function changedByFind(invocation: Invocation): ShellWrite[] {
  const words = textsOf(invocation.words.slice(1));
  if (
    !words.includes("-delete") && !/-exec(?:dir)? (?:rm|g?sed -i|perl -\w*i)/.test(words.join(" "))
  ) return [];
  const starts = words.slice(0, words.findIndex((word) => /^[-!(]/.test(word)));
  const name = words.includes("-name") ? words[words.indexOf("-name") + 1] ?? "" : "*";
  const isWhole = words.length === starts.length + 1;
  return starts.map((start) =>
    isWhole ? { path: start, isRemoval: true } : { path: join(start, name) }
  );
}

function targetsOf(invocation: Invocation, isFolder: (path: string) => boolean): ShellWrite[] {
  const { program, subcommands, input } = invocation;
  const operands = textsOf(invocation.operands);
  const tool = program === "git" ? subcommands[0] : program;
  if (tool === "tee") {
    return operands.map((path) => ({
      path,
      text: input,
      replaced: flagOf(invocation, "--append") && "",
    }));
  }
  if (tool === "rm" || tool === "unlink") {
    return flagOf(invocation, "--cached")
      ? []
      : operands.map((path) => ({ path, isRemoval: true }));
  }
  if (tool === "truncate") return operands.map((path) => ({ path }));
  if (tool === "find") return changedByFind(invocation);
  if (flagOf(invocation, "--in-place") && (tool === "sed" || tool === "perl")) {
    return editedInPlace(invocation);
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

  const text = program === "cat" || words.length === 0 ? input : printedBy(words);
  return [
    ...redirects.map(({ target, appends }) => ({
      path: target.written,
      text,
      replaced: appends ? "" : undefined,
    })),
    ...targetsOf(invocation, (path) => isFolder(resolve(folder, expanded(path)))),
    // Nobody knows where a path leads that starts with a variable.
  ].filter(({ path }) => !/^(?:$|\/dev\/|[$`]|\{\})/.test(expanded(path)))
    .map((write) => ({ ...write, path: resolve(folder, expanded(write.path)) }));
}
