import process from "node:process";
import { hasCode, messageOf } from "../lib/support/errors.ts";
import { UsageError } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { isTerminal, warn } from "./terminal.ts";

async function main([name = "help", ...rest]: string[]): Promise<number | void> {
  if (name === "hook") return (await import("./hook.ts")).runNamedHooks(rest);
  if (name === "merge") return (await import("./merge.ts")).mergeFiles(rest);
  if (name === "help") {
    return main([...rest.slice(0, 1).filter((topic) => topic !== "help"), "--help"]);
  }
  const parsed = await (await import("./parse.ts")).parseCommandLine(
    name === "version" ? ["--version"] : [name, ...rest],
  );
  if (!parsed) return;
  if (isTerminal(2) && !parsed.command.isSetup) {
    (await import("./orphaned_hooks.ts")).warnOfOrphanedHooks();
  }
  return parsed.command.run(parsed.args);
}

const args = process.argv.slice(2);
try {
  process.exit(await main(args) ?? 0);
} catch (error) {
  // Whoever read our output has seen enough.
  if (hasCode(error, "EPIPE")) process.exit(0);
  const isUsage = error instanceof UsageError;
  const topic = COMMANDS.has(args[0] ?? "") ? `${args[0]} ` : "";
  const remedy = hasCode(error, "ENOSPC", "EDQUOT")
    ? "\nFree some disk space and try again."
    : hasCode(error, "EACCES", "EPERM", "EROFS", "EISDIR", "ENOTDIR", "EEXIST")
    ? "\nCheck that path and its permissions, and try again."
    : "";
  warn(messageOf(error) + (isUsage ? `\nSee: hardwon ${topic}--help` : remedy));
  process.exit(isUsage ? 2 : 1);
}
