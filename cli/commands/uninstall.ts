import { AGENTS } from "../../lib/agents/agents.ts";
import { installCommand, registeredHooks } from "../../lib/setup/install/install.ts";
import { settingsFiles } from "../../lib/setup/install/settings_files.ts";
import { applyUninstall, planUninstall, type Target } from "../../lib/setup/install/uninstall.ts";
import { messageOf } from "../../lib/support/errors.ts";
import type { Arguments, Command } from "../command.ts";
import { chosenTarget, printChanges, TARGET_OPTIONS } from "../install_options.ts";
import { print } from "../terminal.ts";
import { workspace } from "../workspace.ts";

/** A line for each other agent and scope that still runs our hooks. */
function stillRegistered(removed: Target, root: string): string[] {
  return AGENTS.flatMap((agent) =>
    settingsFiles(agent, root)
      .filter(({ path }) => path !== removed.path && registeredHooks({ agent, path }).length > 0)
      .map((file) =>
        `${agent.title} still runs the hooks in ${file.path}. ` +
        `Remove them with: ${installCommand(agent, file, "uninstall")}`
      )
  );
}

function run(args: Arguments): void {
  const root = workspace().checkout;
  const target = chosenTarget(args, root);
  const isDryRun = args.has("dry-run");
  try {
    const changes = planUninstall(target);
    if (!isDryRun) applyUninstall(target, changes);
    printChanges(changes, isDryRun);
    if (changes.length === 0) print(`No hardwon hook is registered in ${target.path}.`);
    else if (!isDryRun) print("Your lessons stay where they are.");
    print(...stillRegistered(target, root));
  } catch (error) {
    throw new Error(
      `${messageOf(error)}.\n` +
        "Mend that and run this again, or remove hardwon's hooks from the file yourself.",
    );
  }
}

export const command: Command = {
  summary: "Remove hardwon's hooks, and put back whatever they replaced",
  options: TARGET_OPTIONS,
  examples: ["hardwon uninstall", "hardwon uninstall --scope project --dry-run"],
  run,
};
