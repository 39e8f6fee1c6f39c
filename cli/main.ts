import process from "node:process";
import { hasCode, messageOf } from "../lib/support/errors.ts";
import { UsageError } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { runNamedHooks } from "./hook.ts";
import { mergeFiles } from "./merge.ts";
import { warnOfOrphanedHooks } from "./orphaned_hooks.ts";
import { parseCommandLine } from "./parse.ts";
import { isTerminal, warn } from "./terminal.ts";

function main([name = "help", ...rest]: string[]): Promise<number | void> | number | void {
  if (name === "hook") return runNamedHooks(rest);
  if (name === "merge") return mergeFiles(rest);
  if (name === "help") {
    return main([...rest.slice(0, 1).filter((topic) => topic !== "help"), "--help"]);
  }
  const parsed = parseCommandLine(
    name === "version" ? ["--version"] : [name, ...rest],
  );
  if (!parsed) return;
  if (isTerminal(2) && !parsed.command.isSetup) {
    warnOfOrphanedHooks();
  }
  return parsed.command.run(parsed.args);
}

function remedyFor(error: unknown, [name = ""]: string[]): string {
  if (error instanceof UsageError) {
    return `\nSee: hardwon ${COMMANDS.has(name) ? `${name} ` : ""}--help`;
  }
  if (hasCode(error, "ENOSPC", "EDQUOT")) return "\nFree some disk space and try again.";
  return hasCode(error, "EACCES", "EPERM", "EROFS", "EISDIR", "ENOTDIR", "EEXIST")
    ? "\nCheck that path and its permissions, and try again."
    : "";
}

/** Runs a subcommand, and turns its error into a message and an exit code. */
export async function runCommand(args: string[]): Promise<never> {
  try {
    return process.exit(await main(args) ?? 0);
  } catch (error) {
    // The reader closed the pipe, as `head` does, which is no failure.
    if (hasCode(error, "EPIPE")) return process.exit(0);
    warn(messageOf(error) + remedyFor(error, args));
    return process.exit(error instanceof UsageError ? 2 : 1);
  }
}
