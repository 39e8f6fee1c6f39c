import { asObject, asObjects, asString, type JsonObject, parseJson } from "../support/json.ts";
import { oneLine, shellWord } from "../support/text.ts";
import type { Lesson } from "./lesson.ts";

/** A lesson that comes before a command, with a file, or always. */
export interface Rule {
  on: "command" | "file" | "always";
  /** Empty for `always`. */
  pattern: string;
}

/**
 * A rule as a lesson's line stores it. Each change raises the revision: odd is on and even is off.
 * The highest counts, so a merge that keeps both versions of the line decides as its authors did.
 */
export interface RuleEntry extends Rule {
  revision: number;
}

export const MAX_PATTERN_LENGTH = 300;

export function ruleKey({ on, pattern }: Rule): string {
  return `${on} ${pattern}`;
}

function toEntry({ on, pattern, revision }: JsonObject): RuleEntry[] {
  const kind = asString(on).toLowerCase();
  const isKnown = kind === "command" || kind === "file" || kind === "always";
  if (!isKnown || asString(pattern).length > MAX_PATTERN_LENGTH) return [];
  return [{
    on: kind,
    pattern: asString(pattern),
    revision: Number.isSafeInteger(revision) ? Number(revision) : 1,
  }];
}

/** The latest entry of each rule in these lines of one lesson. */
export function ruleEntries(lines: Lesson[]): RuleEntry[] {
  const all = lines.flatMap(({ json }) =>
    asObjects(asObject(parseJson(json)).rules).flatMap(toEntry)
  );
  return [
    ...new Map(all.sort((a, b) => a.revision - b.revision).map((entry) => [ruleKey(entry), entry]))
      .values(),
  ];
}

export function rulesInForce(entries: RuleEntry[]): Rule[] {
  return entries.filter(({ revision }) => revision % 2 === 1).map(({ on, pattern }) => ({
    on,
    pattern,
  }));
}

/** The entries with these rules turned on or off. */
export function withRules(entries: RuleEntry[], rules: Rule[], isOn: boolean): RuleEntry[] {
  const byKey = new Map(entries.map((entry) => [ruleKey(entry), entry]));
  for (const rule of rules) {
    const revision = byKey.get(ruleKey(rule))?.revision ?? 0;
    if ((revision % 2 === 1) !== isOn) {
      byKey.set(ruleKey(rule), { ...rule, revision: revision + 1 });
    }
  }
  return [...byKey.values()];
}

/** As the flags that would set it. */
export function describeRule({ on, pattern }: Rule): string {
  return on === "always" ? "--always" : `--on-${on} ${shellWord(oneLine(pattern))}`;
}

/** What the `always` lessons may take of each context together, in characters. */
export const ALWAYS_BUDGET = 2000;
