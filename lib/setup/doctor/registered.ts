/** What is registered with an agent, wherever that is. */

import { isAbsolute, join } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import { registrationsFor } from "../../agents/registrations.ts";
import { HOOK_NAMES, type HookName } from "../../project/catalogue.ts";
import { findProgram, ownFolder } from "../../support/programs.ts";
import { isStandalone, lastingBinFolder, placeBinaries } from "../install/binaries.ts";
import { hookEntries } from "../install/hook_entries.ts";
import { applyInstall, defaultHooks, planInstall, registeredHooks } from "../install/install.ts";
import { type OurHook, ourHookIn } from "../install/our_entries.ts";
import {
  pluginHookFiles,
  type SettingsFile,
  settingsFiles,
  settingsIn,
} from "../install/settings_files.ts";

export interface Registered extends OurHook {
  event: string;
  matcher?: string;
  /** Undefined for our plugin. */
  file?: SettingsFile;
}

export function distinctFiles(agent: Agent, root: string): SettingsFile[] {
  return settingsFiles(agent, root).filter((file, at, all) =>
    all.findIndex(({ path }) => path === file.path) === at
  );
}

export function registered(agent: Agent, root: string): Registered[] {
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
export function reinstall(
  agent: Agent,
  root: string,
  file: SettingsFile,
  replaceLavra = false,
): void {
  const target = { agent, ...file };
  const present = registeredHooks(target);
  const hooks = present.length > 0 ? present : defaultHooks(target, root);
  if (isStandalone()) placeBinaries(process.execPath, lastingBinFolder());
  applyInstall(target, planInstall({ ...target, root, hooks, replaceLavra }));
}

export function portableBinary(hook: HookName): string {
  return findProgram(hook) ?? join(lastingBinFolder(), hook);
}
