import type { Lesson } from "../../lib/lesson/lesson.ts";
import { describeRule, type Rule, ruleKey } from "../../lib/lesson/rules.ts";
import { lessonStart, shownContent } from "../../lib/lesson/shown.ts";
import { amendLesson, rulesOf } from "../../lib/memory/amend.ts";
import { asItStands, live, lookUp } from "../../lib/memory/look_up.ts";
import { ruledLessons, rulesForCommand } from "../../lib/memory/rules.ts";
import { inOneChange } from "../../lib/memory/safety.ts";
import type { Project } from "../../lib/project/project.ts";
import type { RuledLesson } from "../../lib/store/ruled_lessons.ts";
import { afterWrite } from "../after_write.ts";
import { Arguments, type Command } from "../command.ts";
import { label } from "../lesson_view.ts";
import { givenRules, reportRules, RULE_OPTIONS } from "../rule_options.ts";
import { print, printJson, printStyled, styled } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

const OPTIONS = {
  try: { value: "COMMAND", help: "Only the rules that would stop this command" },
  ...RULE_OPTIONS,
  off: { help: "Take the given rules off the lesson, or else all of them" },
  json: { help: "One JSON object a line" },
};

type Args = Arguments<keyof typeof OPTIONS>;

function list(ruled: RuledLesson[], asJson: boolean, none: string): void {
  if (asJson) {
    return printJson(
      ruled.map(({ lesson, rules }) => ({
        id: lesson.id,
        type: lesson.type,
        content: shownContent(lesson),
        rules,
      })),
    );
  }
  if (ruled.length === 0) return print(none);
  printStyled(ruled.flatMap(({ lesson, rules }) => [
    `${styled("dim", lesson.id)} ${styled("cyan", label(lesson))} ` +
    lessonStart(lesson, 200),
    ...rules.map((rule) => `  ${styled("bold", describeRule(rule))}`),
  ]));
}

/** Without any given, all of the lesson's rules go. */
function takeOff(here: Project, lesson: Lesson, given: Rule[]): void {
  const present = rulesOf(here, lesson);
  const missing = given.find((rule) => !present.some((other) => ruleKey(other) === ruleKey(rule)));
  if (missing) {
    throw new Error(`${lesson.id} has no rule ${describeRule(missing)}. See: hardwon rules`);
  }
  amendLesson(here, lesson, { turnOff: given.length > 0 ? given : present });
}

async function change(args: Args, here: Project): Promise<void> {
  const given = givenRules(args, here);
  const found = live(await lookUp(here, args.onlyOperand("id")));
  if (!args.has("off") && given.length === 0) return await reportRules(here, found.id);
  const changed = inOneChange(here, () => {
    const { lesson } = live(asItStands(here, found));
    if (args.has("off")) takeOff(here, lesson, given);
    else amendLesson(here, lesson, { turnOn: given });
    return {};
  });
  await reportRules(here, found.id);
  afterWrite(here, changed);
}

async function run(args: Args): Promise<void> {
  const here = workspaceWithStore();
  if (args.operands.length > 0 || args.has("off") || givenRules(args, here).length > 0) {
    return await change(args, here);
  }
  const line = args.text("try");
  if (line === undefined) {
    list(
      await ruledLessons(here),
      args.has("json"),
      "No lesson is a rule yet. See: hardwon rules --help",
    );
  } else list(await rulesForCommand(here, line), args.has("json"), "No rule would stop it.");
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "List the lessons that are rules, or put a rule on a lesson or take it off",
  operands: "[ID]",
  options: OPTIONS,
  examples: [
    "hardwon rules",
    'hardwon rules --try "sudo docker compose down -v"',
    'hardwon rules 3fa9c1 --on-file "src/gen/**"',
    "hardwon rules 3fa9c1 --off",
  ],
  run,
};
