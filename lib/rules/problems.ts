import { commandPatternProblem, needlesOf } from "../command/pattern.ts";
import { excerpt } from "../support/text.ts";
import { filePatternProblem } from "./files.ts";
import {
  MAX_PATTERN_LENGTH,
  narrowed,
  NARROWING_NAMES,
  type Rule,
  type RuledLesson,
} from "./rule.ts";

const EVERY_FILE = /^\*\*(?:\/\*)?$|^\*$/;

function commandProblem(pattern: string): string | undefined {
  return /^mcp_/.test(pattern)
    ? "is the name of an MCP tool, which no rule sees. Deny it in your agent's own permissions, such as permissions.deny in Claude Code"
    : commandPatternProblem(pattern);
}

function contentProblem(pattern: string): string | undefined {
  if (/[\r\n]/.test(pattern)) return "could match nothing: a text is looked for within one line";
  return /[^\s*]/.test(pattern) ? undefined : "would match every change";
}

const PROBLEMS: Record<string, (value: string) => string | undefined> = {
  "on-command": commandProblem,
  "on-file": filePatternProblem,
  "on-content": contentProblem,
  "in": (glob) => EVERY_FILE.test(glob) ? undefined : filePatternProblem(glob),
  "unless": commandProblem,
  "branch": (glob) =>
    /^[^\s~^:]+$/.test(glob)
      ? undefined
      : "could match nothing: give a branch's name, with * for any text",
};

/** Why a rule would match nothing, or everything. Undefined where it is fine. */
export function ruleProblem(rule: Rule): string | undefined {
  const options = [
    ...rule.on === "always" ? [] : [[`on-${rule.on}`, rule.pattern]],
    ...NARROWING_NAMES.flatMap((name) => rule[name]?.map((value) => [name, value]) ?? []),
  ];
  for (const [option = "", value = ""] of options) {
    const problem = value.length > MAX_PATTERN_LENGTH
      ? `is past the limit of ${MAX_PATTERN_LENGTH} characters`
      : PROBLEMS[option]?.(value);
    if (problem) return `--${option} "${excerpt(value, 80)}" ${problem}`;
  }
  return undefined;
}

/** The rules that have no problem, each ready for its quick test. */
export function usableRules(all: RuledLesson[]): RuledLesson[] {
  const prepared = (rule: Rule): Rule =>
    rule.on === "command" ? { ...rule, needles: needlesOf(rule.pattern) } : rule;
  return narrowed(all, (rule) => !ruleProblem(rule)).map(({ lesson, rules }) => ({
    lesson,
    rules: rules.map(prepared),
  }));
}
