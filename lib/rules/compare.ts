/** How a lesson's rules differ between two states. */

import type { Lesson } from "../lesson/lesson.ts";
import { redact } from "../secrets/redact.ts";
import { LEVELS, ruleKey } from "../store/rule_entries.ts";
import { describeRule, type Rule } from "./rule.ts";

export interface RuleDifference {
  lesson: Lesson;
  /** Absent for a rule that is new. */
  before?: Rule;
  /** Absent for a rule that is gone. */
  after?: Rule;
}

export function ruleDifferences(lesson: Lesson, before: Rule[], after: Rule[]): RuleDifference[] {
  return [...new Set([...after, ...before].map(ruleKey))].map((key) => ({
    lesson,
    before: before.find((rule) => ruleKey(rule) === key),
    after: after.find((rule) => ruleKey(rule) === key),
  })).filter(({ before, after }) =>
    (before && describeRule(before)) !== (after && describeRule(after))
  );
}

/** Whether a call that met the first rule can get past the second more easily. */
function isWeaker(before: Rule, after: Rule): boolean {
  const losesAny = (name: "in" | "branch"): boolean =>
    after[name] !== undefined &&
    (before[name]?.some((glob) => !after[name]?.includes(glob)) ?? true);
  return LEVELS.indexOf(after.level) < LEVELS.indexOf(before.level) || losesAny("in") ||
    losesAny("branch") ||
    (after.unless ?? []).some((text) => !before.unless?.includes(text)) ||
    Boolean(after.existing && !before.existing);
}

export function trendOf(
  { before, after }: RuleDifference,
): "New" | "Removed" | "Weaker" | "Firmer" {
  return !before ? "New" : !after ? "Removed" : isWeaker(before, after) ? "Weaker" : "Firmer";
}

export function ruleTexts(rules: Rule[] = []): string[] {
  return rules.map((rule) => redact(describeRule(rule)));
}
