/** The entries in which a lesson's line stores its rules. What a rule means is not the store's business. */

import type { Lesson } from "../lesson/lesson.ts";
import { asObject, asObjects, asString, type JsonObject, parseJson } from "../support/json.ts";

/** From the weakest to the firmest. */
export const LEVELS = ["remind", "ask", "deny"] as const;
export type Level = typeof LEVELS[number];

/** A lesson has one rule for each kind and pattern. Release 0.3.0 wrote `-where` after a narrowed rule's kind. */
export function ruleKey({ on, pattern }: { on: string; pattern: string }): string {
  return `${on.toLowerCase().replace(/-where$/, "")} ${pattern}`;
}

/**
 * Each change raises the revision: odd is on and even is off. The highest counts, so a merge that
 * keeps both versions of the line decides as its authors did. Unknown kinds and fields are kept.
 */
export type RuleEntry = JsonObject & { on: string; pattern: string; revision: number };

function toEntry(stored: JsonObject): RuleEntry {
  const { on, pattern, revision } = stored;
  return {
    ...stored,
    on: asString(on),
    pattern: pattern === undefined ? "" : pattern as string,
    revision: Number.isSafeInteger(revision) ? Number(revision) : 1,
  };
}

export function levelOf({ level }: JsonObject): Level {
  return LEVELS.find((name) => name === asString(level).toLowerCase()) ?? "remind";
}

/** The latest entry of each rule. Of two that branches made at once, the firmer. */
export function latestRules(entries: RuleEntry[]): RuleEntry[] {
  const firmness = (entry: RuleEntry): number => LEVELS.indexOf(levelOf(entry));
  return [...Map.groupBy(entries, ruleKey).values()].flatMap((versions) =>
    versions.sort((a, b) => a.revision - b.revision || firmness(a) - firmness(b)).slice(-1)
  );
}

/** The rules that one line of a lesson has. */
export function ruleEntries({ json }: Lesson): RuleEntry[] {
  return latestRules(asObjects(asObject(parseJson(json)).rules).map(toEntry));
}

export function isOn({ revision }: RuleEntry): boolean {
  return revision % 2 === 1;
}
