import { applyUninstall, planUninstall } from "../../lib/install/uninstall.ts";
import { messageOf } from "../../lib/support/errors.ts";
import type { Arguments, Command } from "../command.ts";
import { chosenTarget, printChanges, TARGET_OPTIONS } from "../install_options.ts";
import { print } from "../terminal.ts";
import { workspace } from "../workspace.ts";

function run(args: Arguments): void {
  const target = chosenTarget(args, workspace().root), isDryRun = args.has("dry-run");
  try {
    const changes = planUninstall(target);
    if (!isDryRun) applyUninstall(target, changes);
    printChanges(changes, isDryRun);
    if (changes.length === 0) print(`No hardwon hook is registered in ${target.path}.`);
    else if (!isDryRun) print("Your lessons stay where they are.");
  } catch (error) {
    throw new Error(
      `${
        messageOf(error)
      }.\nMend that and run this again, or remove hardwon's hooks from the file yourself.`,
    );
  }
}

export const command: Command = {
  summary: "Remove hardwon's hooks, and put back whatever they replaced",
  options: TARGET_OPTIONS,
  examples: ["hardwon uninstall", "hardwon uninstall --scope project --dry-run"],
  run,
};
