import type { Project } from "../lib/project/project.ts";
import { alwaysLessons, ruledLessons } from "../lib/rules/load.ts";
import { rulesWithOptions } from "../lib/rules/options.ts";
import { ALWAYS_BUDGET, describeRule, KINDS, type Rule } from "../lib/rules/rule.ts";
import { globsWithoutFiles } from "../lib/rules/unmatched_globs.ts";
import { LEVELS } from "../lib/store/rule_entries.ts";
import type { Store } from "../lib/store/store.ts";
import { messageOf } from "../lib/support/errors.ts";
import { isInFiles } from "../lib/write/change.ts";
import { type Arguments, UsageError } from "./command.ts";
import { print, warn } from "./terminal.ts";

export const RULE_OPTIONS = {
  "on-command": { value: "PATTERN", repeats: true, help: "Stop this command" },
  "on-file": { value: "GLOB", repeats: true, help: "Stop a change to these files" },
  "on-content": { value: "TEXT", repeats: true, help: "Stop a change that adds this text" },
  "on-prompt": {
    value: "WORDS",
    repeats: true,
    help: "Show it with any request that has all these words",
  },
  always: { help: "Show it at the start of every session and subagent" },
  level: { value: "LEVEL", help: "remind (the default: a repeat passes), ask a person, or deny" },
  in: {
    value: "GLOB",
    repeats: true,
    help: "Only in these files, or for a command in these folders",
  },
  unless: {
    value: "PATTERN",
    repeats: true,
    help: "Spare this command, these flags, or these files",
  },
  branch: { value: "GLOB", repeats: true, help: "Only where it changes these branches" },
  existing: { help: "With --on-file: only the files that the default branch has" },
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

/** The rules that a command line sets. Throws on an option that would do nothing. */
export function givenRules(args: Args, project: Project, existing: Rule[]): Rule[] {
  const options = {
    level: args.choice("level", LEVELS),
    existing: args.has("existing"),
    in: args.texts("in"),
    unless: args.texts("unless"),
    branch: args.texts("branch"),
  };
  try {
    return hasRuleOptions(args)
      ? rulesWithOptions(project, namedRules(args), existing, options)
      : [];
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

/** Says which rules a lesson has now, and warns of one that cannot do what it was meant to. */
export function reportRules(
  store: Store,
  id: string,
  inheritedFrom?: string,
): void {
  const rules = (ruledLessons(store)).find(({ lesson }) => lesson.id === id)?.rules ?? [];
  const list = rules.map(describeRule).join("; ");
  if (!isInFiles(store, id)) print("Any rules of it apply once it is in the store's files.");
  else if (!inheritedFrom) print(list ? `Its rules: ${list}` : "It has no rule.");
  else if (list) {
    print(
      `Its rules: ${list}`,
      `They are inherited from ${inheritedFrom}. To drop them: hardwon rules ${id} --off`,
    );
  }
  for (const glob of store.scope === "personal" ? [] : globsWithoutFiles(store, rules)) {
    warn(`"${glob}" matches no file here yet. A glob starts at the project's root.`);
  }
  if (rules.some((rule) => rule.on === "content" && !rule.in)) {
    warn("without --in, the text is stopped in every file, also in the documents that explain it.");
  }
  if ((alwaysLessons(store)).beyond.some((lesson) => lesson.id === id)) {
    warn(
      `it does not fit the ${ALWAYS_BUDGET} characters that --always lessons share. See: hardwon review`,
    );
  }
}
