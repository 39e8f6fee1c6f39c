/** The shipped binary, which acts as the hook or command that its file is named after. */
import process from "node:process";
import { runCommandLine } from "../cli/dispatch.ts";
import { runNamedHooks } from "../cli/hook.ts";
import { HOOK_NAMES, isHookName } from "../lib/project/catalogue.ts";
import { programName, running } from "../lib/support/programs.ts";
import { writeAll } from "../lib/support/stdio.ts";

running.servesAllNames = true;
// A symlink may have a name of its own.
const name = [process.argv0, process.execPath].map(programName)
  .find((name) => name === "hardwon" || isHookName(name));
const [firstArgument = "--if-configured"] = process.argv.slice(2);

if (name && isHookName(name)) runNamedHooks([name]);
else if (name || firstArgument !== "--if-configured") runCommandLine(process.argv.slice(2));
else {
  // This is a hook under an unknown name. Help on standard output would reach the model.
  writeAll(
    2,
    `${process.argv0}: a hook is known by its file's name, and this is none of ` +
      `${HOOK_NAMES.join(", ")}. Rename it, or run: ${process.argv0} hook NAME\n`,
  );
}
