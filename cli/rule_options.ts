import { checkedRule } from "../lib/memory/amend.ts";
import { globsWithoutFiles } from "../lib/memory/rule_files.ts";
import { alwaysLessons, ruledLessons } from "../lib/memory/rules.ts";
import { isInFiles } from "../lib/memory/write.ts";
import type { Project } from "../lib/project/project.ts";
import {
  ALWAYS_BUDGET,
  describeRule,
  KINDS,
  LEVELS,
  type Narrowing,
  NARROWING_NAMES,
  NARROWINGS,
  type Rule,
  ruleKey,
} from "../lib/rules/rule.ts";
import { messageOf } from "../lib/support/errors.ts";
import { type Arguments, UsageError } from "./command.ts";
import { print, warn } from "./terminal.ts";

export const RULE_OPTIONS = {
  "on-command": { value: "PATTERN", repeats: true, help: "Stop this command" },
  "on-file": { value: "GLOB", repeats: true, help: "Stop a change to these files" },
  "on-content": { value: "TEXT", repeats: true, help: "Stop a change that adds this text" },
  always: { help: "Show it at the start of every session and subagent" },
  level: { value: "LEVEL", help: "remind (the default: a repeat passes), ask a person, or deny" },
  in: { value: "GLOB", repeats: true, help: "Only in these files" },
  unless: { value: "PATTERN", repeats: true, help: "Spare this command" },
  branch: { value: "GLOB", repeats: true, help: "Only on these branches" },
};

type Args = Arguments<keyof typeof RULE_OPTIONS>;

export function namedRules(args: Args): Rule[] {
  return KINDS.flatMap((on) =>
    (on === "always" ? args.has(on) ? [""] : [] : args.texts(`on-${on}`))
      .map((pattern): Rule => ({ on, pattern, level: "remind" }))
  );
}

export function hasRuleOptions(args: Args): boolean {
  return Object.keys(RULE_OPTIONS).some((name) => args.has(name as keyof typeof RULE_OPTIONS));
}

/**
 * The rules that a command line sets: those that it names, or else all that the lesson has. A rule
 * that is there already keeps what the line does not mention.
 */
export function givenRules(args: Args, project: Project, present: Rule[]): Rule[] {
  const level = args.choice("level", LEVELS);
  const checked = (rule: Rule): Rule => {
    try {
      return checkedRule(project, rule);
    } catch (error) {
      throw new UsageError(messageOf(error));
    }
  };
  const named = namedRules(args).map(checked).map((rule) =>
    present.find((other) => ruleKey(other) === ruleKey(rule)) ?? rule
  );
  const rules = named.length > 0 || !hasRuleOptions(args) ? named : present;
  const fits = (name: Narrowing, { on }: Rule): boolean =>
    NARROWINGS[name].some((kind) => kind === on);
  const idle = [
    ...level && rules.every(({ on }) => on === "always") ? ["level"] : [],
    ...NARROWING_NAMES.filter((name) => args.has(name) && !rules.some((rule) => fits(name, rule))),
  ];
  if (idle[0]) {
    throw new UsageError(
      `--${idle[0]} needs a rule to apply to, such as --on-${
        idle[0] === "in" ? "content" : "command"
      }.`,
    );
  }
  return rules.map((rule) => {
    const narrowings = NARROWING_NAMES.filter((name) => args.has(name) && fits(name, rule));
    return checked({
      ...rule,
      ...Object.fromEntries(narrowings.map((name) => [name, args.texts(name)])),
      level: rule.on === "always" ? "remind" : level ?? rule.level,
    });
  });
}

/** Says which rules a lesson has now, and warns of one that cannot do what it was meant to. */
export async function reportRules(
  store: Project,
  id: string,
  inheritedFrom?: string,
): Promise<void> {
  const rules = (await ruledLessons(store)).find(({ lesson }) => lesson.id === id)?.rules ?? [];
  const list = rules.map(describeRule).join("; ");
  if (!isInFiles(store, id)) print("Any rules of it apply once it is in the store's files.");
  else if (!inheritedFrom) print(list ? `Its rules: ${list}` : "It has no rule.");
  else if (list) {
    print(
      `Its rules: ${list}`,
      `They are inherited from ${inheritedFrom}. To drop them: hardwon rules ${id} --off`,
    );
  }
  for (const glob of store.isPersonal ? [] : globsWithoutFiles(store, rules)) {
    warn(`"${glob}" matches no file here yet. A glob starts at the project's root.`);
  }
  if (rules.some((rule) => rule.on === "content" && !rule.in)) {
    warn("without --in, the text is stopped in every file, also in the documents that explain it.");
  }
  if ((await alwaysLessons(store)).beyond.some((lesson) => lesson.id === id)) {
    warn(
      `it does not fit the ${ALWAYS_BUDGET} characters that --always lessons share. See: hardwon review`,
    );
  }
}
