import defer * as main from "./main.ts";
import { runNamedHooks } from "./hook.ts";

/** A hook runs around every tool call, so it loads nothing of the other commands. */
export function runCommandLine(args: string[]): Promise<never> {
  return args[0] === "hook" ? runNamedHooks(args.slice(1)) : main.runCommand(args);
}
