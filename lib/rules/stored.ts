/** Rules as a lesson's line stores them. */

import { foldRules } from "../store/contents.ts";
import { sharedFiles } from "../store/files.ts";
import type { Contents } from "../store/fold.ts";
import { isOn, levelOf, type RuleEntry, ruleKey } from "../store/rule_entries.ts";
import type { Store } from "../store/store.ts";
import { asString, asStrings, type JsonObject } from "../support/json.ts";
import {
  describeRule,
  isFirm,
  KINDS,
  NARROWING_NAMES,
  type Rule,
  type RuledLesson,
} from "./rule.ts";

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

export function rulesInForce(entries: RuleEntry[]): Rule[] {
  return entries.filter(isOn).flatMap(toRule);
}

function fieldsOf(rule: Rule): JsonObject & { on: string; pattern: string } {
  return {
    on: rule.on,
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
    const [existing] = rulesInForce(old ? [old] : []);
    if (turnsOn ? existing && describeRule(existing) === describeRule(rule) : !existing) continue;
    const revision = (old?.revision ?? 0) + (turnsOn && existing ? 2 : 1);
    byKey.set(ruleKey(rule), JSON.parse(JSON.stringify({ ...old, ...fieldsOf(rule), revision })));
  }
  return [...byKey.values()];
}

/** The live lessons that have a rule in force, oldest first. */
export function ruledIn({ lessons, rules }: Contents): RuledLesson[] {
  return [...rules].flatMap(([id, entries]) => {
    const lesson = lessons.get(id);
    const inForce = rulesInForce(entries);
    return lesson && inForce.length > 0 ? [{ lesson, rules: inForce }] : [];
  }).sort((a, b) => a.lesson.ts - b.lesson.ts);
}

/** The rules that hold, which the files alone decide. */
export function readRuledLessons(store: Store): RuledLesson[] {
  return ruledIn(foldRules(sharedFiles(store)));
}
