import process from "node:process";
import { AGENTS } from "../../lib/agents/agents.ts";
import { registrationsFor } from "../../lib/agents/registrations.ts";
import { HOOK_NAMES, type HookName } from "../../lib/project/catalogue.ts";
import { allowRules } from "../../lib/setup/install/allow_rules.ts";
import {
  folderOffPath,
  isStandalone,
  lastingBinFolder,
  placeBinaries,
} from "../../lib/setup/install/binaries.ts";
import {
  applyInstall,
  defaultSelection,
  type Installation,
  planInstall,
} from "../../lib/setup/install/install.ts";
import { findLavraHooks } from "../../lib/setup/install/lavra.ts";
import { NUDGE, type Selection } from "../../lib/setup/install/our_entries.ts";
import type { SettingsFile, Target } from "../../lib/setup/install/settings_files.ts";
import { binaryIn } from "../../lib/support/programs.ts";
import { shellWord } from "../../lib/support/text.ts";
import { type Arguments, type Command, oneOf, UsageError } from "../command.ts";
import {
  chosenAgent,
  chosenTargets,
  isFound,
  printChanges,
  TARGET_OPTIONS,
} from "../install_options.ts";
import { print } from "../terminal.ts";
import { workspace } from "../workspace.ts";

const OPTIONS = {
  ...TARGET_OPTIONS,
  only: { value: "HOOK,…", help: "Register just these hooks" },
  allow: { help: "Let the agent run hardwon add, recall and show without asking" },
  nudge: { help: "Nudge in every project, even without an Obsidian MCP server" },
  "replace-lavra": { help: "Take over from Lavra's hooks, and keep its skills working" },
};

type Args = Arguments<keyof typeof OPTIONS>;

function chosenHooks(args: Args, target: Target & SettingsFile, root: string): Selection {
  const only = args.text("only")?.split(",").map((name) => oneOf("only", name, HOOK_NAMES));
  const isUsable = (hook: HookName): boolean => registrationsFor(target.agent, [hook]).length > 0;
  const missing = chosenAgent(args) && only?.find((hook) => !isUsable(hook));
  if (missing) throw new UsageError(`${target.agent.title} has no event for ${missing}.`);
  const usual = defaultSelection(target.agent, target, root);
  const chosen = new Set(only ?? usual.hooks);
  if (args.has("nudge")) chosen.add(NUDGE);
  return {
    hooks: HOOK_NAMES.filter((hook) => chosen.has(hook) && isUsable(hook)),
    alwaysNudges: args.has("nudge") || usual.alwaysNudges ||
      (chosen.has(NUDGE) && !usual.hooks.includes(NUDGE)),
  };
}

/** How `hardwon` will be typed once it is installed. */
function installedCommand(): string {
  const folder = folderOffPath();
  return folder ? shellWord(binaryIn(folder)) : "hardwon";
}

/** A committed file holds no path of one machine. */
function rulesToAllow({ agent, scope }: Target & SettingsFile): string[] {
  if (!agent.hasAllowRules) return [];
  return [...new Set(["hardwon", scope === "project" ? "hardwon" : installedCommand()])].flatMap(
    allowRules,
  );
}

function lavraAdvice({ agent, root, replaceLavra }: Installation): string[] {
  const running = findLavraHooks(agent, root).map(({ path, isPlugin }) => {
    const remedy = !replaceLavra
      ? "To take over from them, add --replace-lavra."
      : isPlugin
      ? "Replace them with --scope user --replace-lavra, or disable the plugin."
      : "They are those that you left out of --only.";
    return `Lavra's hooks also run, from ${path}. ${remedy}`;
  });
  const loss =
    "Once you commit this, a teammate without hardwon keeps Lavra's skills and recall.sh, but loses the " +
    "capture, recall and subagent hooks that the project's settings gave them, until they install it.";
  return replaceLavra ? [...running, loss] : running;
}

function agentSteps({ agent, hooks }: Installation, args: Args): string[] {
  const rules = allowRules(installedCommand()).map((rule) => JSON.stringify(rule));
  return [
    `Registered with ${agent.title}: ${hooks.join(", ")}.`,
    agent.approvalStep,
    agent.hasAllowRules && !args.has("allow") &&
    "To spare yourself permission prompts, add --allow, which puts in permissions.allow:\n" +
      `  ${rules.join(", ")}`,
    !agent.hasAllowRules && args.has("allow") &&
    `--allow changes nothing for ${agent.title}, which has no such rules.`,
  ].filter((line) => typeof line === "string");
}

function install(installation: Installation, args: Args): void {
  const isDryRun = args.has("dry-run");
  const changes = planInstall(installation);
  if (!isDryRun) applyInstall(installation, changes);
  printChanges(changes, isDryRun);
  if (changes.length === 0) print(`${installation.path} is up to date.`);
  if (!isDryRun) print("", ...lavraAdvice(installation), ...agentSteps(installation, args), "");
  else if (!installation.replaceLavra) print(...lavraAdvice(installation));
}

function run(args: Args): void {
  const root = workspace().checkout;
  const isDryRun = args.has("dry-run");
  const installations = chosenTargets(args, root, AGENTS.filter(isFound)).map((target) => ({
    ...target,
    root,
    ...chosenHooks(args, target, root),
    replaceLavra: args.has("replace-lavra"),
    allow: args.has("allow") ? rulesToAllow(target) : [],
  })).filter(({ hooks }) => hooks.length > 0);
  // Every file is planned first, so that one which cannot be changed stops the install before any
  // is.
  installations.forEach(planInstall);
  if (isStandalone()) {
    if (!isDryRun) placeBinaries(process.execPath, lastingBinFolder());
    print(`${isDryRun ? "Would copy" : "Copied"} the six binaries to ${lastingBinFolder()}`);
  }
  for (const installation of installations) install(installation, args);

  if (isDryRun) return;
  print(
    "Settings load at the start of the next session.",
    `Next, in a project: \`${installedCommand()} init\`, and then \`${installedCommand()} scan\`.`,
  );
  const folder = folderOffPath();
  if (folder) {
    print(`${folder} is not on PATH. The hooks do not need it, but you may want it there.`);
  }
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Register the hooks with a coding agent",
  options: OPTIONS,
  isSetup: true,
  examples: [
    "hardwon install",
    "hardwon install --scope project --replace-lavra --dry-run",
    "hardwon install --agent all",
    "hardwon install --only memory-capture,auto-recall",
  ],
  run,
};
