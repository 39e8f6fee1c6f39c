import { ALWAYS_BUDGET, describeRule, type Rule } from "../lib/lesson/rules.ts";
import { checkedRule } from "../lib/memory/amend.ts";
import { alwaysLessons, ruledLessons } from "../lib/memory/rules.ts";
import type { Project } from "../lib/project/project.ts";
import { messageOf } from "../lib/support/errors.ts";
import { Arguments, UsageError } from "./command.ts";
import { print, warn } from "./terminal.ts";

export const RULE_OPTIONS = {
  "on-command": {
    value: "PATTERN",
    repeats: true,
    help: "Stop this command once, with the lesson",
  },
  "on-file": { value: "GLOB", repeats: true, help: "Show it before these files are changed" },
  always: { help: "Show it at the start of every context" },
};

export function givenRules(args: Arguments<keyof typeof RULE_OPTIONS>, project: Project): Rule[] {
  const rules: Rule[] = [
    ...args.texts("on-command").map((pattern): Rule => ({ on: "command", pattern })),
    ...args.texts("on-file").map((pattern): Rule => ({ on: "file", pattern })),
    ...args.has("always") ? [{ on: "always", pattern: "" } as const] : [],
  ];
  try {
    return rules.map((rule) => checkedRule(project, rule));
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

/** Says which rules a lesson has now, and warns where `--always` lessons no longer fit. */
export async function reportRules(project: Project, id: string): Promise<void> {
  const rules = (await ruledLessons(project)).find(({ lesson }) => lesson.id === id)?.rules ?? [];
  print(rules.length > 0 ? `Its rules: ${rules.map(describeRule).join(" ")}` : "It has no rule.");
  if ((await alwaysLessons(project)).beyond.some((lesson) => lesson.id === id)) {
    warn(
      `it does not fit the ${ALWAYS_BUDGET} characters that --always lessons share. See: hardwon review`,
    );
  }
}
