import { isAbsolute } from "node:path";
import type { Lesson } from "../lesson/lesson.ts";
import { pathInProject, type Project } from "../project/project.ts";
import { ruleProblem } from "../rules/problems.ts";
import type { Rule } from "../rules/rule.ts";
import { ruleEntries, type RuleEntry, rulesInForce, withRules } from "../rules/stored.ts";
import { redact } from "../secrets/redact.ts";
import { amend } from "../store/amend.ts";
import { foldRules, localFiles } from "../store/contents.ts";
import { storeOf } from "../store/files.ts";
import type { JsonObject } from "../support/json.ts";

/** A rule as a person gave it, in the form that is stored. Throws where it could never work. */
export function checkedRule(project: Project, given: Rule): Rule {
  const asGlob = (glob: string): string =>
    (isAbsolute(glob.trim()) ? pathInProject(project, glob.trim()) : undefined) ??
      glob.trim().replace(/^\.\/(?=.)/, "");
  const pattern = given.on === "file"
    ? asGlob(given.pattern)
    : given.on === "content"
    ? given.pattern
    : given.pattern.trim();
  const rule = { ...given, pattern, in: given.in?.map(asGlob) };
  const problem = ruleProblem(rule);
  if (problem) throw new Error(`${problem}.`);
  if ([pattern, ...rule.unless ?? []].some((text) => redact(text) !== text)) {
    throw new Error(`--on-${rule.on} seems to hold a secret. Put * in its place.`);
  }
  return rule;
}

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
