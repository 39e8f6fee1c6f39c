import { isAbsolute } from "node:path";
import { commandPatternProblem } from "../command/pattern.ts";
import { filePatternProblem } from "../lesson/file_rules.ts";
import type { Lesson } from "../lesson/lesson.ts";
import {
  MAX_PATTERN_LENGTH,
  type Rule,
  ruleEntries,
  type RuleEntry,
  rulesInForce,
  withRules,
} from "../lesson/rules.ts";
import { pathInProject, type Project } from "../project/project.ts";
import { redact } from "../secrets/redact.ts";
import { amend } from "../store/amend.ts";
import { storeOf } from "../store/files.ts";
import { ruledVersionsIn } from "../store/ruled_lessons.ts";
import type { JsonObject } from "../support/json.ts";
import { excerpt } from "../support/text.ts";

/** A rule as a person gave it, in the form that is stored. Throws where it could never work. */
export function checkedRule(project: Project, { on, pattern }: Rule): Rule {
  if (on === "always") return { on, pattern: "" };
  const given = pattern.trim();
  const inProject = isAbsolute(given) ? pathInProject(project, given) : undefined;
  const stored = on === "file" ? inProject ?? given.replace(/^\.\/(?=.)/, "") : given;
  const problem = stored.length > MAX_PATTERN_LENGTH
    ? `is past the limit of ${MAX_PATTERN_LENGTH} characters`
    : (on === "file" ? filePatternProblem : commandPatternProblem)(stored);
  if (problem) throw new Error(`--on-${on} "${excerpt(pattern, 80)}" ${problem}.`);
  if (redact(stored) !== stored) {
    throw new Error(`--on-${on} seems to hold a secret. Put * in its place.`);
  }
  return { on, pattern: stored };
}

export function ruleEntriesOf(project: Project, lesson: Lesson): RuleEntry[] {
  return ruleEntries([lesson, ...ruledVersionsIn(storeOf(project.root)).get(lesson.id) ?? []]);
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
