import type { Agent } from "../../agents/agent.ts";
import { registrationsFor } from "../../agents/registrations.ts";
import { HOOK_NAMES } from "../../project/catalogue.ts";
import { messageOf } from "../../support/errors.ts";
import { isProgram } from "../../support/programs.ts";
import { installCommand } from "../install/install.ts";
import { findLavraHooks, isShimUndone, recallScript } from "../install/lavra.ts";
import { pluginChanges } from "../install/plugin_file.ts";
import { readSettings, settingsFiles, settingsIn } from "../install/settings_files.ts";
import { checkBinaries } from "./binary_checks.ts";
import { type Finding, verdicts } from "./finding.ts";
import {
  distinctFiles,
  portableBinary,
  type Registered,
  registered,
  reinstall,
} from "./registered.ts";
import { isHidden, OUTSIDE_SANDBOX } from "./sandbox.ts";

function checkFiles(agent: Agent, root: string, isAnyRegistered: boolean): Finding[] {
  const { warning, error } = verdicts("registrations");
  return distinctFiles(agent, root).flatMap(({ path }) => {
    try {
      if (isHidden(path)) return [warning(`${path} cannot be seen from here`, OUTSIDE_SANDBOX)];
      readSettings(agent, path);
    } catch (cause) {
      const verdict = isAnyRegistered ? warning : error;
      return [verdict(messageOf(cause), `Mend the file: ${agent.title} skips all of it.`)];
    }
    const isOff = settingsIn(agent, path).disableAllHooks === true;
    return isOff ? [error(`${path} turns all hooks off`, 'Remove "disableAllHooks" from it.')] : [];
  });
}

function checkSafety(agent: Agent, root: string, all: Registered[]): Finding[] {
  const { error } = verdicts("registrations");
  const files = new Set(all.flatMap(({ file, isUnsafe }) => isUnsafe && file ? file : []));
  return [...files].map((file) =>
    error(
      `${file.path} has hook entries that rely on "args". A client that ignores "args" runs ` +
        "something else, which can be a shell that executes the prompt",
      `Run: ${installCommand(agent, file)}` +
        (file.scope === "project" ? ", and commit the file" : ""),
      () => reinstall(agent, root, file),
    )
  );
}

/** A committed entry does nothing where the binaries are neither on PATH nor in ~/.local/bin. */
function isDormant({ hook, path }: Registered): boolean {
  return !path && !isProgram(portableBinary(hook));
}

function withoutDormantTwins(all: Registered[]): Registered[] {
  return all.filter((entry) =>
    !isDormant(entry) || !all.some((other) => other.hook === entry.hook && !isDormant(other))
  );
}

function coversTools({ matcher }: Registered, wanted = ""): boolean {
  return !matcher || wanted.split("|").every((tool) => matcher.split("|").includes(tool));
}

function checkCoverage(agent: Agent, root: string, all: Registered[]): Finding[] {
  const { ok, warning, error } = verdicts("registrations");
  const hooks = HOOK_NAMES.filter((name) => all.some(({ hook }) => hook === name));
  if (hooks.length === 0) {
    const committed = agent.readsProjectOf &&
      registered(agent.readsProjectOf, root).find((entry) =>
        entry.file?.scope === "project" && !isDormant(entry)
      );
    if (committed) return [ok(`${agent.title} runs the hooks in ${committed.file?.path}`)];
    const [user] = settingsFiles(agent, root);
    if (user && isHidden(user.path)) return [];
    const remedy = `Run: ${installCommand(agent)}. ` +
      `A plugin that is loaded with --plugin-dir cannot be seen from here.`;
    return [
      error(
        `no hook is registered with ${agent.title}`,
        remedy,
        user && (() => reinstall(agent, root, user)),
      ),
    ];
  }
  const findings = new Map<string, Finding>();
  for (const { hook, event, matcher } of registrationsFor(agent, hooks)) {
    const found = all.filter((other) => other.hook === hook && other.event === event);
    const { file } = found.at(0) ?? all.find((other) => other.hook === hook) ?? {};
    if (!found.some((entry) => coversTools(entry, matcher))) {
      const fix = file && (() => reinstall(agent, root, file));
      findings.set(
        hook + event,
        warning(
          `${hook} is not registered on ${event}${matcher ? ` (${matcher})` : ""}`,
          `Run: ${installCommand(agent, file)}`,
          fix,
        ),
      );
    } else if (found.length > 1) {
      const places = found.map((other) => other.file?.path ?? "the plugin").join(" and ");
      const isOneFile = found.every((other) => other.file === file);
      const command = installCommand(agent, file, isOneFile ? "install" : "uninstall");
      const remedy = `Nothing is doubled, but each hook runs twice. Run: ${command}`;
      findings.set(places, warning(`hooks are registered twice, in ${places}`, remedy));
    }
  }
  return [ok(`${agent.title} runs ${hooks.join(", ")}`), ...findings.values()];
}

function checkPlugin(agent: Agent, root: string, [first]: Registered[]): Finding[] {
  const { error } = verdicts("registrations");
  const file = first?.file;
  if (!file) return [];
  return pluginChanges(agent, true).map(({ path, from }) =>
    error(
      `${path} is ${from === undefined ? "missing" : "not this release's"}`,
      `Run: ${installCommand(agent)}`,
      () => reinstall(agent, root, file),
    )
  );
}

function checkLavra(agent: Agent, root: string, all: Registered[]): Finding[] {
  const { warning } = verdicts("lavra");
  const file = all.find((found) => found.file)?.file;
  const remedy = `Run: ${installCommand(agent, file)} --replace-lavra`;
  const redo = file && (() => reinstall(agent, root, file, true));
  const beside = findLavraHooks(agent, root).map(({ path, names, isPlugin }) => {
    const what = isPlugin ? "plugin runs" : "hooks run";
    const message = `Lavra's ${what} beside ours: ${names.join(", ")} in ${path}`;
    const how = isPlugin
      ? "Run: hardwon install --scope user --replace-lavra, or disable the plugin."
      : remedy;
    return warning(message, how);
  });
  if (!isShimUndone(root)) return beside;
  return [
    ...beside,
    warning(`Lavra has undone the replacement of ${recallScript(root)}`, remedy, redo),
  ];
}

/** Checks an agent's registrations, the binaries that they name, and Lavra's hooks beside them. */
export async function checkAgent(agent: Agent, root: string): Promise<Finding[]> {
  const all = registered(agent, root);
  return [
    ...checkFiles(agent, root, all.length > 0),
    ...checkSafety(agent, root, all),
    ...checkPlugin(agent, root, all),
    ...checkCoverage(agent, root, withoutDormantTwins(all)),
    ...await checkBinaries(agent, root, withoutDormantTwins(all)),
    ...checkLavra(agent, root, all),
  ];
}
