import process from "node:process";
import { hasCode, messageOf } from "../lib/support/errors.ts";
import { VERSION } from "../lib/support/version.ts";
import { Arguments, UsageError } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { isTerminal, print, warn } from "./terminal.ts";

function isHelp(word: string): boolean {
  return ["--help", "-h", "help"].includes(word);
}

async function main([name = "help", ...rest]: string[]): Promise<number | void> {
  if (["--version", "-V", "version"].includes(name)) return print(`hardwon ${VERSION}`);
  if (name === "hook") return (await import("./hook.ts")).runNamedHooks(rest);
  if (name === "merge") return (await import("./merge.ts")).mergeFiles(rest);
  if (isHelp(name)) {
    return rest[0] && !isHelp(rest[0])
      ? main([rest[0], "--help"])
      : print(await (await import("./help.ts")).overview());
  }
  const command = (await COMMANDS.get(name)?.())?.command;
  if (!command) throw new UsageError((await import("./help.ts")).unknownCommand(name));
  const args = new Arguments<string>(command, rest);
  if (isTerminal(2) && !command.isSetup) {
    await (await import("./orphaned_hooks.ts")).warnOfOrphanedHooks();
  }
  return args.has("help")
    ? print((await import("./help.ts")).helpFor(name, command))
    : command.run(args);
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
