/** Makes rules of what a person has typed. An option does what it reads as, or is refused. */

import { isAbsolute } from "node:path";
import { pathInProject, type Project } from "../project/project.ts";
import { redact } from "../secrets/redact.ts";
import { type Level, ruleKey } from "../store/rule_entries.ts";
import { withSlashes } from "../support/paths.ts";
import { excerpt } from "../support/text.ts";
import { canSpare, ruleProblem, whyIdle } from "./problems.ts";
import { canStop, type Narrowing, NARROWING_NAMES, type Rule } from "./rule.ts";

export interface RuleOptions extends Record<Narrowing, string[]> {
  level?: Level;
  existing: boolean;
}

/** Each option goes to the rules for which it has a meaning. */
function withOptions(project: Project, rule: Rule, options: RuleOptions): Rule {
  const given = (values: string[], before?: string[]): string[] | undefined =>
    values.length > 0 ? values : before;
  const placed = { ...rule, in: given(options.in.map((glob) => asGlob(project, glob)), rule.in) };
  return checkedRule(project, {
    ...placed,
    level: canStop(rule) ? options.level ?? rule.level : "remind",
    existing: (options.existing && rule.on === "file") || rule.existing,
    branch: given(options.branch, rule.branch),
    unless: given(
      options.unless.filter((text) =>
        canSpare(placed, rule.on === "command" ? text : asGlob(project, text))
      ),
      rule.unless,
    ),
  });
}

function idleOption(project: Project, rules: Rule[], options: RuleOptions): string | undefined {
  const narrowing = NARROWING_NAMES.find((name) => options[name].length > 0);
  if (narrowing && rules.length === 0) {
    return `--${narrowing} needs a rule to apply to, such as --on-command`;
  }
  if (options.level && !rules.some(canStop)) {
    return "--level needs a rule that stops a call, such as --on-command";
  }
  if (options.existing && !rules.some(({ on }) => on === "file")) {
    return "--existing needs a rule to apply to: --on-file";
  }
  const unused = options.unless.find((text) =>
    !rules.some(({ unless }) => unless?.includes(text) || unless?.includes(asGlob(project, text)))
  );
  return unused === undefined
    ? undefined
    : `--unless "${excerpt(unused, 80)}" would spare nothing. ` +
      "For --on-command give a form of that command or just its flags, and for --on-file or --on-content a glob among its files";
}

/** The named rules, or else all that the lesson has. One that is there already keeps what the options do not mention. */
export function rulesWithOptions(
  project: Project,
  named: Rule[],
  existing: Rule[],
  options: RuleOptions,
): Rule[] {
  const chosen = named.map((rule) => checkedRule(project, rule)).map((rule) =>
    existing.find((other) => ruleKey(other) === ruleKey(rule)) ?? rule
  );
  const rules = (named.length > 0 ? chosen : existing).map((rule) =>
    withOptions(project, rule, options)
  );
  const idle = idleOption(project, rules, options);
  if (idle) throw new Error(`${idle}.`);
  return rules;
}

function asGlob(project: Project, glob: string): string {
  return (isAbsolute(glob.trim()) ? pathInProject(project, glob.trim()) : undefined) ??
    withSlashes(glob.trim()).replace(/^\.\/(?=.)/, "");
}

/** A rule in the form that is stored. */
export function normalRule(project: Project, given: Rule): Rule {
  const pattern = given.on === "file"
    ? asGlob(project, given.pattern)
    : given.on === "content"
    ? given.pattern
    : given.pattern.trim();
  return {
    ...given,
    pattern,
    unless: given.on === "command"
      ? given.unless
      : given.unless?.map((glob) => asGlob(project, glob)),
  };
}

/** Throws where the rule could never work. */
function checkedRule(project: Project, given: Rule): Rule {
  const rule = normalRule(project, given);
  const problem = ruleProblem(rule) ?? whyIdle(rule);
  if (problem) throw new Error(`${problem}.`);
  if ([rule.pattern, ...rule.unless ?? []].some((text) => redact(text) !== text)) {
    throw new Error(`--on-${rule.on} seems to hold a secret. Put * in its place.`);
  }
  return rule;
}
