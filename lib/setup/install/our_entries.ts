/** The entries that we register, and how one is recognised. */
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import { registrationsFor, TIMEOUT_SECONDS } from "../../agents/registrations.ts";
import { type Invocation, readCommands } from "../../command/read.ts";
import { COMMITTED, type HookName, isHookName } from "../../project/catalogue.ts";
import { asString, asStrings, type JsonObject } from "../../support/json.ts";
import { isProgram } from "../../support/programs.ts";
import { shellWord } from "../../support/text.ts";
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

/** The shell line that starts some hooks. */
export type Launcher = (hooks: HookName[], event: string) => string;

/** Gemini CLI and Copilot CLI take a hook that is missing or crashes for a denial. */
export function guarded(command: string): string {
  return `${command} 2>/dev/null || true`;
}

export function launcherFor(program: string, alwaysNudges = true): Launcher {
  return (hooks, event) => {
    const flags = hooks.includes(NUDGE) && !alwaysNudges ? [ONLY_WITH_VAULT] : [];
    if (program !== PORTABLE) return guarded([program, "hook", ...hooks, ...flags].join(" "));
    // Lavra's check-memory.sh deletes each committed hook whose command has one of the names whole.
    const names = hooks.map((hook) => hook.replace("-", "'-'"));
    const line = [program, "hook", ...names, ...flags, COMMITTED].join(" ");
    return event === "SessionStart"
      ? `${line} 2>/dev/null || (${LOOK_UP}) >/dev/null || echo '${
        JSON.stringify(NO_BINARY_REPLY)
      }' || true`
      : guarded(line);
  };
}

/** A plugin's binary cannot be seen from a committed entry, so this must be true for its users too. */
const NO_BINARY =
  "This project keeps lessons and rules for coding agents with hardwon. Unless its plugin is installed here, they do not apply by themselves: see .lavra/README.md";
const NO_BINARY_REPLY = {
  systemMessage: NO_BINARY,
  additionalContext: NO_BINARY,
  hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: NO_BINARY },
};

const LOOK_UP = 'PATH="$PATH:$HOME/.local/bin"; command -v hardwon';

/** How a committed file names the program: with no path of one machine. */
export const PORTABLE = `"$(${LOOK_UP})"`;

export function entriesFor(
  agent: Agent,
  hooks: readonly HookName[],
  launch: Launcher,
): HookEntry[] {
  return registrationsFor(agent, hooks).map(({ hooks, event, matcher }) => ({
    event,
    matcher,
    entry: agent.entryFor(launch(hooks, event), TIMEOUT_SECONDS),
  }));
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

/** A program that only shares a hook's name is not ours. One that is gone is judged by its entry. */
function isOurProgram(agent: Agent, path: string, entry: JsonObject): boolean {
  if (existsSync(join(dirname(path), "hardwon"))) return true;
  if (isProgram(path)) return readFileSync(path).includes("hardwon");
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
      (!path || basename(path) === "hardwon" || isOurProgram(agent, path, entry));
    return isOurs ? [{ hooks, path }] : [];
  });
  const hooks = found.flatMap(({ hooks }) => hooks);
  const alwaysNudges = hooks.includes(NUDGE) && !line.includes(ONLY_WITH_VAULT);
  return hooks.length > 0 ? { hooks, alwaysNudges, path: found[0]?.path } : undefined;
}
