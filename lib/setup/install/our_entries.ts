import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import { registrationsFor, TIMEOUT_SECONDS } from "../../agents/registrations.ts";
import { HOOK_NAMES, type HookName } from "../../project/catalogue.ts";
import { asString, asStrings, type JsonObject } from "../../support/json.ts";
import { simpleCommands } from "../../support/shell.ts";
import { shellWord } from "../../support/text.ts";
import type { HookEntry } from "./hook_entries.ts";

/** The shell line that starts a hook. */
export type Launcher = (hook: HookName) => string;

export function fromFolder(folder: string): Launcher {
  return (hook) => shellWord(join(folder, hook));
}

function runIfInstalled(program: string): string {
  return `hook=$(PATH="$PATH:$HOME/.local/bin"; command -v ${program}) || exit 0; exec "$hook"`;
}

/**
 * For a committed file: no path of one machine, and silence where hardwon is missing. Quotes split
 * the name, because Lavra's check-memory.sh deletes each hook whose command has it whole.
 */
export const PORTABLE: Launcher = (hook) => runIfInstalled(hook.replace("-", "'-'"));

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
  /** A client that ignores `args` would run something else. Release 0.1.0 wrote such entries. */
  isUnsafe: boolean;
}

function programIn({ command, args }: JsonObject): string {
  if (Array.isArray(args)) return asString(command);
  const [only, ...more] = simpleCommands(asString(command)) ?? [];
  return more.length === 0 ? only?.words[0]?.value ?? "" : "";
}

/** Which of our hooks an entry runs. Another program that shares its name is not ours. */
export function ourHookIn(agent: Agent, { entry, event }: HookEntry): OurHook | undefined {
  const script = entry.command === "sh" ? asStrings(entry.args)[1] : undefined;
  for (const hook of HOOK_NAMES) {
    if (entry.command === PORTABLE(hook)) return { hook, isUnsafe: false };
    if (script === runIfInstalled(hook)) return { hook, isUnsafe: true };
  }
  const path = programIn(entry);
  const hook = HOOK_NAMES.find((name) => name === basename(path));
  if (!hook || !isAbsolute(path)) return undefined;
  // Once the binaries are gone, only the entry's event and timeout tell that we wrote it.
  const isOurs = existsSync(join(dirname(path), "hardwon")) ||
    entriesFor(agent, [hook], PORTABLE).some((own) =>
      own.event === event && own.entry.timeout === entry.timeout
    );
  const isUnsafe = Array.isArray(entry.args) && shellWord(path) !== path;
  return isOurs ? { hook, path, isUnsafe } : undefined;
}
