import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import type { Agent } from "../agent/agent.ts";
import { registrationsFor, TIMEOUT_SECONDS } from "../agent/registrations.ts";
import { simpleCommands } from "../beads/shell.ts";
import { HOOK_NAMES, type HookName } from "../hook_names.ts";
import { asString, asStrings, type JsonObject } from "../support/json.ts";
import { type HookEntry, isSameEntry } from "./hook_entries.ts";

/** The words that start a hook. */
export type Launcher = (hook: HookName) => string[];

export function fromFolder(folder: string): Launcher {
  return (hook) => [join(folder, hook)];
}

/**
 * For a committed file: no path of one machine, and silence where hardwon is missing. The name
 * stays out of `command`, because Lavra's check-memory.sh deletes the hooks that have it there.
 */
export const PORTABLE: Launcher = (hook) => [
  "sh",
  "-c",
  `hook=$(PATH="$PATH:$HOME/.local/bin"; command -v ${hook}) || exit 0; exec "$hook"`,
];

export function entriesFor(
  agent: Agent,
  hooks: readonly HookName[],
  launch: Launcher,
): HookEntry[] {
  return registrationsFor(agent, hooks).map(({ hook, event, matcher }) => ({
    event,
    matcher,
    entry: agent.entryFor(launch(hook), TIMEOUT_SECONDS),
  }));
}

export interface OurHook {
  hook: HookName;
  /** The binary, or undefined for a portable entry. */
  path?: string;
}

function wordsOf({ command, args }: JsonObject): string[] {
  if (Array.isArray(args)) return [asString(command), ...asStrings(args)];
  const [only, ...more] = simpleCommands(asString(command)) ?? [];
  return only && more.length === 0 ? only.words.map(({ value }) => value ?? "") : [];
}

/** Which of our hooks an entry runs. Another program that shares its name is not ours. */
export function ourHookIn(agent: Agent, found: HookEntry): OurHook | undefined {
  const words = wordsOf(found.entry), [path = ""] = words;
  const portable = HOOK_NAMES.find((hook) => PORTABLE(hook).join("\0") === words.join("\0"));
  if (portable) return { hook: portable };
  const hook = HOOK_NAMES.find((name) => name === basename(path));
  if (!hook || !isAbsolute(path)) return undefined;
  const isOurs = existsSync(join(dirname(path), "hardwon")) ||
    entriesFor(agent, [hook], fromFolder(dirname(path))).some((entry) => isSameEntry(entry, found));
  return isOurs ? { hook, path } : undefined;
}
