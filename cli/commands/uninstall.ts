import { existsSync } from "node:fs";
import { AGENTS } from "../../lib/agents/agents.ts";
import { BINARY_NAMES, lastingBinFolder } from "../../lib/setup/install/binaries.ts";
import { installCommand } from "../../lib/setup/install/install.ts";
import { registeredWith } from "../../lib/setup/install/registered.ts";
import type { SettingsFile, Target } from "../../lib/setup/install/settings_files.ts";
import { applyUninstall, planUninstall } from "../../lib/setup/install/uninstall.ts";
import { removeMergeDriver } from "../../lib/store/merge_driver.ts";
import { journalOf, type Store, storeOf } from "../../lib/store/store.ts";
import { messageOf } from "../../lib/support/errors.ts";
import { dirname } from "../../lib/support/paths.ts";
import { binaryIn, isProgram } from "../../lib/support/programs.ts";
import { SYSTEM } from "../../lib/support/system.ts";
import { shellWord } from "../../lib/support/text.ts";
import type { Arguments, Command } from "../command.ts";
import { chosenTargets, printChanges, TARGET_OPTIONS } from "../install_options.ts";
import { print } from "../terminal.ts";
import { workspace } from "../workspace.ts";

const OPTIONS = TARGET_OPTIONS;

type Args = Arguments<keyof typeof OPTIONS>;

/** A line for each other agent and scope that still runs our hooks. */
function stillRegistered(removed: Target[], root: string): string[] {
  return AGENTS.flatMap((agent) =>
    registeredWith(agent, root)
      .filter(({ path }) => removed.every((target) => target.path !== path))
      .map((file) =>
        `${agent.title} still runs the hooks in ${file.path}. ` +
        `Remove them with: ${installCommand(agent, file, "uninstall")}`
      )
  );
}

/** The command that removes the binaries which an install has put in the home folder. */
function binariesAdvice(): string[] {
  const paths = BINARY_NAMES.map((name) => binaryIn(lastingBinFolder(), name));
  return paths.every(isProgram)
    ? [
      `Once no agent needs the binaries, remove them with: rm ${
        paths.map(shellWord).join(SYSTEM.ownShell === "sh" ? " " : ", ")
      }`,
    ]
    : [];
}

/** Returns whether there was anything to remove. */
function uninstall(
  target: Target & SettingsFile,
  root: string,
  leaving: string[],
  isDryRun: boolean,
): boolean {
  try {
    const changes = planUninstall(target, root, leaving);
    if (!isDryRun) applyUninstall(target, changes);
    printChanges(changes, isDryRun);
    return changes.length > 0;
  } catch (error) {
    throw new Error(
      `${messageOf(error)}.\n` +
        "Mend that and run this again, or remove hardwon's hooks from the file yourself.",
    );
  }
}

/** Takes the merge driver out of this clone, and names the journal, which may hold the only copy of a lesson. */
function leaveRepository(store: Store, isDryRun: boolean): void {
  if (removeMergeDriver(store, isDryRun)) {
    print(`${isDryRun ? "Would remove" : "Removed"} the merge driver from this clone.`);
  }
  const journal = journalOf(store);
  if (journal && existsSync(journal)) {
    print(`The journal stays in ${dirname(journal)}, with any lesson that was never committed.`);
  }
}

function run(args: Args): void {
  const root = workspace().checkout;
  const targets = chosenTargets(args, root, AGENTS);
  const isDryRun = args.has("dry-run");
  const leaving = targets.map(({ path }) => path);
  const changed = targets.filter((target) => uninstall(target, root, leaving, isDryRun));
  if (changed.length === 0) {
    print(...targets.map(({ path }) => `No hardwon hook is registered in ${path}.`));
  } else if (!isDryRun) print("Your lessons stay where they are.");
  leaveRepository(storeOf(workspace()), isDryRun);
  print(...stillRegistered(targets, root), ...binariesAdvice());
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Remove the hooks and the skill, and put back what they replaced",
  options: OPTIONS,
  isSetup: true,
  examples: ["hardwon uninstall", "hardwon uninstall --scope project --dry-run"],
  run,
};
