import { inScopeOf, type Store } from "../store/store.ts";
import { needlesOf } from "./command_pattern.ts";
import { ruleProblem } from "./problems.ts";
import { filterRules, type Rule, type RuledLesson } from "./rule.ts";
import { readRuledLessons } from "./stored.ts";

/** The rules that can fire, each ready for its quick test. `add` refuses the others, so only a hand wrote them. */
export function usableRules(all: RuledLesson[]): RuledLesson[] {
  const prepared = (rule: Rule): Rule =>
    rule.on === "command" ? { ...rule, needles: needlesOf(rule.pattern) } : rule;
  return filterRules(all, (rule) => !ruleProblem(rule)).map(({ lesson, rules }) => ({
    lesson,
    rules: rules.map(prepared),
  }));
}

/** Without the fields that no hook needs, since they go into a cache that each call reads. */
export function readUsableRules(store: Store): RuledLesson[] {
  return usableRules(readRuledLessons(store)).map(({ lesson, rules }) => ({
    lesson: { ...inScopeOf(store, lesson), json: "", key: "", tags: [] },
    rules,
  }));
}
