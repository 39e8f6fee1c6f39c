import type { Lesson } from "../lesson/lesson.ts";
import type { Rule } from "../rules/rule.ts";
import { rulesInForce, withRules } from "../rules/stored.ts";
import { foldRules, localFiles } from "../store/contents.ts";
import { ruleEntries, type RuleEntry } from "../store/rule_entries.ts";
import { amend } from "../store/set_fields.ts";
import type { Store } from "../store/store.ts";
import type { JsonObject } from "../support/json.ts";

export function ruleEntriesOf(store: Store, lesson: Lesson): RuleEntry[] {
  return foldRules(localFiles(store)).rules.get(lesson.id) ?? ruleEntries(lesson);
}

export function rulesOf(store: Store, lesson: Lesson): Rule[] {
  return rulesInForce(ruleEntriesOf(store, lesson));
}

export interface Amendment {
  turnOn?: Rule[];
  turnOff?: Rule[];
  bead?: string;
  ts?: number;
  /** Any other fields to set. */
  fields?: JsonObject;
}

/** Changes what a lesson has besides its text. */
export function amendLesson(
  store: Store,
  lesson: Lesson,
  { turnOn = [], turnOff = [], bead, ts, fields }: Amendment,
): void {
  amend(store, lesson, (entries) => {
    const rules = withRules(withRules(entries, turnOn, true), turnOff, false);
    return {
      ...rules.length > 0 ? { rules } : {},
      ...bead === undefined ? {} : { bead },
      ...ts ? { ts } : {},
      ...fields,
    };
  });
}
