/** Rules as a lesson's line stores them. */

import type { Lesson } from "../lesson/lesson.ts";
import {
  asObject,
  asObjects,
  asString,
  asStrings,
  type JsonObject,
  parseJson,
} from "../support/json.ts";
import {
  describeRule,
  isFirm,
  KINDS,
  type Level,
  LEVELS,
  NARROWING_NAMES,
  type Rule,
  ruleKey,
} from "./rule.ts";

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

function levelOf({ level }: JsonObject): Level {
  return LEVELS.find((name) => name === asString(level).toLowerCase()) ?? "remind";
}

function toRule(entry: RuleEntry): Rule[] {
  const on = KINDS.find((kind) => ruleKey(entry).startsWith(`${kind} `));
  if (!on) return [];
  const rule: Rule = { on, pattern: asString(entry.pattern), level: levelOf(entry) };
  if (entry.existing === true) rule.existing = true;
  for (const name of NARROWING_NAMES) {
    const values = asStrings([entry[name]].flat());
    if (values.length > 0) rule[name] = values;
  }
  return [rule];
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

export function rulesInForce(entries: RuleEntry[]): Rule[] {
  return entries.filter(isOn).flatMap(toRule);
}

/** A narrowed rule has a kind of its own, so that a release which knows no narrowing passes it over. */
function fieldsOf(rule: Rule): JsonObject & { on: string; pattern: string } {
  const isNarrowed = rule.on !== "content" && NARROWING_NAMES.some((name) => rule[name]);
  return {
    on: isNarrowed ? `${rule.on}-where` : rule.on,
    pattern: rule.pattern,
    level: isFirm(rule) ? rule.level : undefined,
    existing: rule.existing || undefined,
    ...Object.fromEntries(NARROWING_NAMES.map((name) => [name, rule[name]])),
  };
}

/** The entries with these rules turned on or off. */
export function withRules(entries: RuleEntry[], rules: Rule[], turnsOn: boolean): RuleEntry[] {
  const byKey = new Map(entries.map((entry) => [ruleKey(entry), entry]));
  for (const rule of rules) {
    const old = byKey.get(ruleKey(rule));
    const [present] = rulesInForce(old ? [old] : []);
    if (turnsOn ? present && describeRule(present) === describeRule(rule) : !present) continue;
    const revision = (old?.revision ?? 0) + (turnsOn && present ? 2 : 1);
    byKey.set(ruleKey(rule), JSON.parse(JSON.stringify({ ...old, ...fieldsOf(rule), revision })));
  }
  return [...byKey.values()];
}
