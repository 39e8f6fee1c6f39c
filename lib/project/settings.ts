import { readFileSync } from "node:fs";
import process from "node:process";
import { messageOf } from "../support/errors.ts";
import { decodeText, sizeOf } from "../support/files.ts";
import { asStrings, type JsonObject } from "../support/json.ts";
import { parseObject } from "../support/jsonc.ts";
import { join, withoutLinks } from "../support/paths.ts";
import { excerpt } from "../support/text.ts";
import { configFolder } from "../support/user_folders.ts";
import { HOOK_NAMES, MOMENTS } from "./catalogue.ts";

interface Setting<T> {
  fallback: T;
  expected: string;
  /** What holds where two files set it. By default the later one's value. */
  combine?(earlier: T, later: T): T;
  /** The value, or undefined where it is not of the expected kind. */
  read(value: unknown): T | undefined;
}

function wholeNumber(fallback: number, min: number, max: number): Setting<number> {
  return {
    fallback,
    expected: `a whole number from ${min} to ${max}`,
    read(value: unknown): number | undefined {
      const number = typeof value === "string" || typeof value === "number" ? Number(value) : NaN;
      return Number.isInteger(number) && number >= min && number <= max ? number : undefined;
    },
  };
}

function shortText(fallback: string): Setting<string> {
  return {
    fallback,
    expected: "a text of 1 to 500 characters",
    read: (value) => typeof value === "string" && value.length <= 500 && value.trim() || undefined,
  };
}

function namesFrom(names: readonly string[]): Setting<string[]> {
  return {
    fallback: [],
    expected: `a list of any of ${names.join(", ")}`,
    combine: (earlier, later) => [...new Set([...earlier, ...later])],
    read(value: unknown): string[] | undefined {
      if (!Array.isArray(value)) return undefined;
      const found = value.map((item) =>
        typeof item === "string" ? respell(item, names) : undefined
      );
      return found.every((name): name is string => name !== undefined) ? found : undefined;
    },
  };
}

function onOrOff(fallback: boolean): Setting<boolean> {
  return {
    fallback,
    expected: "true or false",
    read: (value) => typeof value === "boolean" ? value : undefined,
  };
}

/** The known name that is meant, whatever the letter case and separators. */
function respell(name: string, known: readonly string[]): string | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");
  return known.find((candidate) => bare(candidate) === bare(name));
}

export const USUAL_NUDGE_TOOLS = "mcp__*obsidian*__*";

/** Every setting. docs/settings.md explains them. */
const SETTINGS = {
  disabledHooks: namesFrom(HOOK_NAMES),
  disabledMoments: namesFrom(Object.keys(MOMENTS)),
  askAfterFix: onOrOff(true),
  noticeRepeats: {
    ...onOrOff(true),
    combine: (earlier: boolean, later: boolean) => earlier && later,
  },
  refuseCalls: {
    ...onOrOff(true),
    combine: (earlier: boolean, later: boolean) => earlier && later,
  },
  showNotices: onOrOff(true),
  rotateAbove: wholeNumber(1000, 1, 10_000_000),
  rotateOldest: wholeNumber(500, 1, 10_000_000),
  bdTimeoutMs: wholeNumber(3000, 100, 10_000),
  nudgeAfterStaleTurns: wholeNumber(1, 1, 1000),
  nudgeTools: shortText(USUAL_NUDGE_TOOLS),
  nudgeMessage: shortText(
    "The Obsidian vault has gone unused lately: consult it if it could inform this work, " +
      "or capture to it anything worth keeping.",
  ),
};

export type Settings = { [Name in keyof typeof SETTINGS]: typeof SETTINGS[Name]["fallback"] } & {
  /** The names of those that the project's file sets. */
  fromProject: string[];
  /** Whether the user's own rules hold, which no project's file decides. */
  personalRules: { areShown: boolean; stopCalls: boolean };
};

export interface LoadedSettings {
  settings: Settings;
  /** What could not be used. Each such value is left as the layer below set it. */
  problems: string[];
}

const MAX_FILE_BYTES = 64 * 1024;

export const PROJECT_SETTINGS = ".lavra/config/hardwon.jsonc";

export function projectSettingsPath(root: string): string {
  return withoutLinks(root, join(root, PROJECT_SETTINGS));
}

/** The defaults, under the user's file, under the project's file, under the environment. */
export function loadSettings(root: string): LoadedSettings {
  const table: Record<string, Setting<unknown>> = SETTINGS;
  const values = Object.fromEntries(Object.entries(table).map(([name, s]) => [name, s.fallback]));
  const problems: string[] = [];
  const fromProject: string[] = [];
  const apply = (source: string, layer: JsonObject): void => {
    for (const [key, given] of Object.entries(layer)) {
      const name = respell(key, Object.keys(table)) ?? "";
      const value = table[name]?.read(given);
      if (value !== undefined) {
        values[name] = table[name]?.combine?.(values[name], value) ?? value;
        if (source.endsWith(PROJECT_SETTINGS)) fromProject.push(name);
      } else if (name) problems.push(`${source}: ${key} must be ${table[name]?.expected}`);
      else problems.push(`${source}: there is no setting "${excerpt(key, 60)}"`);
    }
  };
  const files = [() => join(configFolder(), "config.jsonc"), () => projectSettingsPath(root)];
  let own = values;
  for (const locate of files) {
    own = { ...values };
    let path = "settings";
    try {
      path = locate();
      const size = sizeOf(path);
      if (size === 0) continue;
      if (size > MAX_FILE_BYTES) throw new Error("larger than the limit of 64 KB");
      apply(path, parseObject(decodeText(readFileSync(path), "it"), true));
    } catch (error) {
      problems.push(`${path}: ${messageOf(error)}`);
    }
  }
  const { NUDGE_AFTER_STALE_TURNS } = process.env;
  if (NUDGE_AFTER_STALE_TURNS) apply("environment", { NUDGE_AFTER_STALE_TURNS });
  const areShown = !asStrings(own.disabledHooks).includes("auto-recall");
  const personalRules = { areShown, stopCalls: areShown && own.refuseCalls === true };
  return { settings: { ...values, fromProject, personalRules } as Settings, problems };
}
