/** What a git command does to branches, as far as its words say. */

import { flagOf } from "../command/call.ts";
import type { Invocation } from "../command/read.ts";
import { type ShellWord, textsOf } from "../command/word.ts";

/** The name that it checks out. After `checkout`, that may also be a file's. */
export function checkedOut(
  invocation: Invocation,
): { name: string; mayBeFile: boolean } | undefined {
  const { program, subcommands: [verb], operands } = invocation;
  if (program !== "git" || (verb !== "switch" && verb !== "checkout") || flagOf(invocation, "--")) {
    return undefined;
  }
  const created = flagOf(invocation, "-b", "-B", "--create", "--force-create", "--orphan")?.value;
  if (created) return { name: created.written, mayBeFile: false };
  const [name, ...files] = textsOf(operands);
  if (!name || files.length > 0) return undefined;
  return {
    name: flagOf(invocation, "--track") ? name.replace(/^[^/]*\//, "") : name,
    mayBeFile: verb === "checkout",
  };
}

function destinationOf(refspec: ShellWord, current: () => string): string {
  const name = refspec.written.replace(/^.*:/, "").replace(/^refs\/heads\//, "");
  // An agent that works out a branch's name nearly always asks git for the current one.
  return /^(?:HEAD|@|)$|[$`]/.test(name) ? current() : name;
}

/** A push changes the branches that it goes to, and `git branch` those that it names. */
export function changedBranches(invocation: Invocation, current: () => string): string[] {
  const { program, subcommands: [verb], operands } = invocation;
  if (
    program === "git" && verb === "branch" && operands.length > 0 &&
    flagOf(invocation, "--delete", "--force")
  ) {
    return textsOf(flagOf(invocation, "--delete") ? operands : operands.slice(0, 1));
  }
  if (program !== "git" || verb !== "push") return [current()];
  if (flagOf(invocation, "--all", "--mirror")) return ["*"];
  const refspecs = operands.slice(flagOf(invocation, "--repo") ? 0 : 1);
  if (refspecs.length === 0) return flagOf(invocation, "--tags") ? [] : [current()];
  return refspecs.map((refspec) => destinationOf(refspec, current));
}
