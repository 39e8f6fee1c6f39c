import { dirname, isAbsolute, join } from "node:path";
import type { Agent } from "../agent/agent.ts";
import { registrationsFor } from "../agent/registrations.ts";
import { HOOK_NAMES, type HookName } from "../hook_names.ts";
import { hookEntries } from "../install/hook_entries.ts";
import {
  applyInstall,
  defaultHooks,
  installCommand,
  planInstall,
  registeredHooks,
} from "../install/install.ts";
import { findLavraHooks, isShimUndone, recallScript } from "../install/lavra.ts";
import { type OurHook, ourHookIn } from "../install/our_entries.ts";
import { readRecord } from "../install/record.ts";
import {
  pluginHookFiles,
  readSettings,
  type SettingsFile,
  settingsFiles,
  settingsIn,
} from "../install/settings_files.ts";
import { messageOf } from "../support/errors.ts";
import { realPath } from "../support/paths.ts";
import { findProgram, isProgram, ownFolder } from "../support/programs.ts";
import { homeFolder } from "../support/user_folders.ts";
import { type Finding, verdicts } from "./finding.ts";
import { runSample, withSampleProject } from "./samples.ts";
import { isHidden, OUTSIDE_SANDBOX } from "./sandbox.ts";

interface Registered extends OurHook {
  event: string;
  matcher?: string;
  /** Undefined for our plugin. */
  file?: SettingsFile;
}

function distinctFiles(agent: Agent, root: string): SettingsFile[] {
  return settingsFiles(agent, root).filter((file, at, all) =>
    all.findIndex(({ path }) => path === file.path) === at
  );
}

function registered(agent: Agent, root: string): Registered[] {
  const inSettings = distinctFiles(agent, root).flatMap((file) =>
    hookEntries(JSON.stringify(settingsIn(agent, file.path))).flatMap((entry) => {
      const ours = ourHookIn(agent, entry);
      return ours ? [{ ...ours, event: entry.event, matcher: entry.matcher, file }] : [];
    })
  );
  const inPlugin = pluginHookFiles(agent, root, "hardwon").slice(0, 1).flatMap((hooksFile) => {
    const folder = isAbsolute(hooksFile) ? join(hooksFile, "../../bin") : ownFolder();
    return registrationsFor(agent, HOOK_NAMES).map(({ hook, event, matcher }) => ({
      hook,
      event,
      matcher,
      path: join(folder, hook),
      isUnsafe: false,
    }));
  });
  return [...inSettings, ...inPlugin];
}

export function isRegistered(agent: Agent, root: string): boolean {
  return registered(agent, root).length > 0;
}

/** Installs again what the file registers, or everything where it registers nothing. */
function reinstall(agent: Agent, root: string, file: SettingsFile, replaceLavra = false): void {
  const target = { agent, ...file }, present = registeredHooks(target);
  const hooks = present.length > 0 ? present : defaultHooks(target, root);
  applyInstall(target, planInstall({ ...target, root, hooks, replaceLavra }));
}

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
      `Run: ${installCommand(agent, file)}${
        file.scope === "project" ? ", and commit the file" : ""
      }`,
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
    const [user] = settingsFiles(agent, root);
    if (user && isHidden(user.path)) return [];
    const remedy = `Run: ${
      installCommand(agent)
    }. A plugin that is loaded with --plugin-dir cannot be seen from here.`;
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
      const remedy = `Nothing is doubled, but each hook runs twice. Run: ${
        installCommand(agent, file, isOneFile ? "install" : "uninstall")
      }`;
      findings.set(places, warning(`hooks are registered twice, in ${places}`, remedy));
    }
  }
  return [ok(`${agent.title} runs ${hooks.join(", ")}`), ...findings.values()];
}

/** A cloned repository's settings could name any program, which doctor must not run. */
function isSafeToRun(agent: Agent, { path, file }: Registered): boolean {
  return !path || !file || file.scope === "user" || dirname(realPath(path)) === ownFolder() ||
    // Install replaces every such entry, so one in its record is one that it wrote.
    readRecord(file.path).some((own) =>
      own.path === file.path &&
      hookEntries(own.after).some((entry) => ourHookIn(agent, entry)?.path === path)
    );
}

function portableBinary(hook: HookName): string {
  return findProgram(hook) ?? join(homeFolder(), ".local/bin", hook);
}

function answersSample(hook: HookName, binary: string): Promise<boolean> {
  return withSampleProject((folder) => runSample(hook, binary, folder))
    .then(({ isRight }) => isRight, () => false);
}

async function checkBinaries(agent: Agent, root: string, all: Registered[]): Promise<Finding[]> {
  const { ok, warning, error } = verdicts("binaries");
  const byBinary = new Map(all.map((found) => [found.path ?? portableBinary(found.hook), found]));
  const findings: Finding[] = [];
  for (const [binary, found] of byBinary) {
    const { hook, file, path } = found, remedy = `Run: ${installCommand(agent, file)}`;
    const fix = file && path ? () => reinstall(agent, root, file) : undefined;
    if (!isSafeToRun(agent, found)) {
      findings.push(warning(`${binary}, which ${file?.path} names, was not run`, remedy));
    } else if (!isProgram(binary)) {
      findings.push(
        error(
          `${binary} is missing or not executable`,
          path ? remedy : "Put the six binaries on PATH.",
          fix,
        ),
      );
    } else if (!await answersSample(hook, binary)) {
      findings.push(
        error(
          `${binary} does not answer a sample event`,
          "Copy the binaries again: make install",
          fix,
        ),
      );
    }
  }
  return findings.length > 0 || byBinary.size === 0
    ? findings
    : [ok(`all ${byBinary.size} answer a sample event`)];
}

function checkLavra(agent: Agent, root: string, all: Registered[]): Finding[] {
  const { warning } = verdicts("lavra"), file = all.find((found) => found.file)?.file;
  const remedy = `Run: ${installCommand(agent, file)} --replace-lavra`;
  const redo = file && (() => reinstall(agent, root, file, true));
  const beside = findLavraHooks(agent, root).map(({ path, names, isPlugin }) => {
    const message = `Lavra's ${isPlugin ? "plugin runs" : "hooks run"} beside ours: ${
      names.join(", ")
    } in ${path}`;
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
    ...checkCoverage(agent, root, withoutDormantTwins(all)),
    ...await checkBinaries(agent, root, withoutDormantTwins(all)),
    ...checkLavra(agent, root, all),
  ];
}
