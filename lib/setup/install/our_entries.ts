/** The entries that we register, and how one is recognised. */
import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/agents.ts";
import { committedLines } from "../../agents/committed_entry.ts";
import { registrationsFor, TIMEOUT_SECONDS } from "../../agents/registrations.ts";
import { type Invocation, readCommands } from "../../command/read.ts";
import { type HookName, isHookName } from "../../project/catalogue.ts";
import { asString, asStrings, type JsonObject } from "../../support/json.ts";
import { dirname } from "../../support/paths.ts";
import { binaryIn, programName } from "../../support/programs.ts";
import { type Shell, SYSTEM } from "../../support/system.ts";
import { powerShellWord, shellWord } from "../../support/text.ts";
import { lastingBinFolder } from "./binaries.ts";
import type { HookEntry } from "./hook_entries.ts";

export const NUDGE = "knowledge-capture-nudge";
const ONLY_WITH_VAULT = "--if-configured";

/** Which hooks a settings file runs. */
export interface Selection {
  hooks: HookName[];
  /** The nudge speaks also in a project where no vault is configured. */
  alwaysNudges: boolean;
}

/** What starts some hooks: a shell line, and its words for an agent that has no shell. */
export type Launcher = (hooks: HookName[]) => { line: string; words?: string[] };

/** Gemini CLI and Copilot CLI take a hook that is missing or crashes for a denial. */
export function guarded(command: string): string {
  return `${command} 2>/dev/null || true`;
}

function argumentsFor(hooks: HookName[], alwaysNudges: boolean): string[] {
  return hooks.includes(NUDGE) && !alwaysNudges ? [...hooks, ONLY_WITH_VAULT] : hooks;
}

/** The entries of a committed file, which hold no path of one machine. */
export function committedEntries(agent: Agent, { hooks, alwaysNudges }: Selection): HookEntry[] {
  const guests = AGENTS.filter(({ readsProjectOf }) => readsProjectOf === agent);
  return registrationsFor(agent, hooks, guests).map(({ hooks, event, matcher }) => {
    const lines = committedLines(argumentsFor(hooks, alwaysNudges), event);
    return {
      event,
      matcher,
      entry: { ...agent.entryFor(lines.command, TIMEOUT_SECONDS), ...lines },
    };
  });
}

/** On Windows a client may pick Git Bash or PowerShell. Each takes the other's half of this line for a comment. */
export function lineForBothShells(program: Record<Shell, string>, args: string[]): string {
  const sh = `${[program.sh, ...args].join(" ")} 2>/dev/null; exit 0`;
  const powershell = `try { & ${[program.powershell, ...args].join(" ")} } catch {}; exit 0`;
  return `echo \`# <#\` >/dev/null; ${sh} #> > $null; ${powershell}`;
}

const PLUGIN_PROGRAM = {
  sh: '"${CLAUDE_PLUGIN_ROOT}/bin/hardwon"',
  powershell: '"$env:CLAUDE_PLUGIN_ROOT/bin/hardwon"',
};

export function pluginLauncher(hooks: HookName[]): { line: string } {
  return { line: lineForBothShells(PLUGIN_PROGRAM, ["hook", ...argumentsFor(hooks, false)]) };
}

export function launcherAt(path: string, alwaysNudges = true): Launcher {
  return (hooks) => {
    const args = ["hook", ...argumentsFor(hooks, alwaysNudges)];
    const words = [path, ...args];
    return {
      words,
      line: SYSTEM.agentShell === "sh"
        ? guarded(words.map(shellWord).join(" "))
        : lineForBothShells({ sh: shellWord(path), powershell: powerShellWord(path) }, args),
    };
  };
}

export function entriesFor(
  agent: Agent,
  hooks: readonly HookName[],
  launch: Launcher,
): HookEntry[] {
  return registrationsFor(agent, hooks).map(({ hooks, event, matcher }) => {
    const { line, words } = launch(hooks);
    return {
      event,
      matcher,
      entry: agent.entryFor(line, TIMEOUT_SECONDS, words),
      isUngrouped: agent.hasUngroupedEntries,
    };
  });
}

export interface OurEntry extends Selection {
  /** The program, or undefined where it is looked up. */
  path?: string;
}

function lineOf({ command, args }: JsonObject): string {
  return Array.isArray(args)
    ? [asString(command), ...asStrings(args)].map(shellWord).join(" ")
    : asString(command);
}

/** The hooks that a command runs, or looks up in order to run them. */
function hooksRunBy(command: Invocation, looksUpHardwon: boolean): HookName[] {
  const program = command.program || (looksUpHardwon ? "hardwon" : "");
  const args = command.words.slice(1).map(({ value = "" }) => value);
  if (program === "hardwon") return args[0] === "hook" ? args.filter(isHookName) : [];
  return (program === "command" ? args : [program]).filter(isHookName);
}

/** A program that only shares a hook's name is not ours. Its folder and its entry tell. */
function isOurProgram(agent: Agent, path: string, entry: JsonObject): boolean {
  if (existsSync(binaryIn(dirname(path)))) return true;

  return dirname(path) === lastingBinFolder() || lineOf(entry).includes("||") ||
    entry.timeout === agent.entryFor("", TIMEOUT_SECONDS).timeout;
}

/** Which of our hooks an entry runs, in whatever form. */
export function ourEntryIn(agent: Agent, { entry }: HookEntry): OurEntry | undefined {
  const line = lineOf(entry);
  const found = (readCommands(line) ?? []).flatMap((command) => {
    const hooks = hooksRunBy(command, /\bhardwon\b/.test(line));
    const path = [command.words[0]?.value ?? ""].find(isAbsolute);
    const isOurs = hooks.length > 0 &&
      (!path || programName(path) === "hardwon" || isOurProgram(agent, path, entry));
    return isOurs ? [{ hooks, path }] : [];
  });
  const hooks = found.flatMap(({ hooks }) => hooks);
  const alwaysNudges = hooks.includes(NUDGE) && !line.includes(ONLY_WITH_VAULT);
  return hooks.length > 0 ? { hooks, alwaysNudges, path: found[0]?.path } : undefined;
}
