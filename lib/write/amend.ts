import type { Lesson } from "../lesson/lesson.ts";
import type { Project } from "../project/project.ts";
import type { Rule } from "../rules/rule.ts";
import { rulesInForce, withRules } from "../rules/stored.ts";
import { amend } from "../store/amend.ts";
import { foldRules, localFiles } from "../store/contents.ts";
import { storeOf } from "../store/files.ts";
import { ruleEntries, type RuleEntry } from "../store/rule_entries.ts";
import type { JsonObject } from "../support/json.ts";

export function ruleEntriesOf(project: Project, lesson: Lesson): RuleEntry[] {
  return foldRules(localFiles(storeOf(project.root))).rules.get(lesson.id) ?? ruleEntries(lesson);
}

export function rulesOf(project: Project, lesson: Lesson): Rule[] {
  return rulesInForce(ruleEntriesOf(project, lesson));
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
  project: Project,
  lesson: Lesson,
  { turnOn = [], turnOff = [], bead, ts, fields }: Amendment,
): void {
  amend(storeOf(project.root), lesson, (entries) => {
    const rules = withRules(withRules(entries, turnOn, true), turnOff, false);
    return {
      ...rules.length > 0 ? { rules } : {},
      ...bead === undefined ? {} : { bead },
      ...ts ? { ts } : {},
      ...fields,
    };
  });
}
