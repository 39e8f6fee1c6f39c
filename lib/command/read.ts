/** What a shell line runs. */

import { type Call, flagOf, listedAs, programRow, readCall } from "./call.ts";
import { type Placement, simpleCommands } from "./parse.ts";
import { READERS } from "./programs.ts";
import { commandsOfFind, scriptOf, splitRunner } from "./runners.ts";
import type { ShellWord } from "./word.ts";

export interface Invocation extends Call, Placement {
  /** What it is run through, outermost first, each with its own words. */
  runners: { name: string; words: ShellWord[] }[];
}

const MAX_RUNNERS = 8;
const MAX_NESTING = 4;

function invocationOf(words: ShellWord[], placement: Placement): Invocation {
  const runners: Invocation["runners"] = [];
  let call = readCall(words);
  for (let split; runners.length < MAX_RUNNERS && (split = splitRunner(call));) {
    runners.push({ name: split.name, words: split.own });
    call = readCall(split.inner);
  }
  const mayRepeat = placement.mayRepeat || runners.some(({ name }) => name === "xargs");
  return { ...placement, ...call, runners, mayRepeat };
}

/**
 * Every command of a line, also those in `bash -c`, `eval` or `find -exec`, in the order of the text.
 * Undefined for a line that is too long or too deeply nested to read.
 */
export function readCommands(line: string, nesting = 0): Invocation[] | undefined {
  const commands = nesting > MAX_NESTING ? undefined : simpleCommands(line);
  if (!commands) return undefined;
  const found: Invocation[] = [];
  for (const { words, ...placement } of commands) {
    const outer = invocationOf(words, placement);
    const within = { mayRepeat: true, decidesExit: false };
    const executed = commandsOfFind(outer)
      .map((inner) => invocationOf(inner, { ...placement, ...within, redirects: [] }));
    for (const invocation of [outer, ...executed]) {
      const script = scriptOf(invocation, placement.input);
      const nested = script ? readCommands(script, nesting + 1) : [];
      const hasTooManyRunners = invocation.runners.length === MAX_RUNNERS &&
        splitRunner(invocation);
      if (!nested || hasTooManyRunners) return undefined;
      found.push(invocation);
      const remote = invocation.program === "ssh"
        ? [{ name: "ssh", words: readCall(invocation.words, 1).words }]
        : [];
      for (const inner of nested) {
        found.push({
          ...inner,
          ...within,
          moves: [...outer.moves, ...inner.moves],
          isFolderUnknown: outer.isFolderUnknown || inner.isFolderUnknown,
          runners: [...outer.runners, ...remote, ...inner.runners],
        });
      }
    }
  }
  return found;
}

/** It only looks at things, or trims what another command prints. */
export function onlyReads(invocation: Invocation): boolean {
  const { program, subcommands, operands, isFedByPipe } = invocation;
  if (isFedByPipe || READERS.has(program)) return !flagOf(invocation, "--in-place");
  const verbs = programRow(program).subcommands ? subcommands : operands.slice(0, 2).map((
    { written },
  ) => written);
  return invocation.words.length === 0 ||
    verbs.some((verb) => /^logs?$/.test(verb) || listedAs(programRow(program).reads, verb));
}
