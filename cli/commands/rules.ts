import { existsSync } from "node:fs";
import process from "node:process";
import type { Lesson } from "../../lib/lesson/lesson.ts";
import { lessonStart, shownContent } from "../../lib/lesson/shown.ts";
import { currentBranch } from "../../lib/project/git.ts";
import { pathInProject, type Project } from "../../lib/project/project.ts";
import { lookUp, lookUpAgain, requireLive } from "../../lib/recall/look_up.ts";
import { type Checked, checkRules } from "../../lib/rules/check_diff.ts";
import { coversPath } from "../../lib/rules/file_pattern.ts";
import { ruledLessons, rulesIn } from "../../lib/rules/load.ts";
import { hitsOfChanges } from "../../lib/rules/match.ts";
import { normalRule } from "../../lib/rules/options.ts";
import { meetsRequest, requestMatcher } from "../../lib/rules/prompt_pattern.ts";
import {
  describeRule,
  filterRules,
  holdsOn,
  isFirm,
  NARROWING_NAMES,
  type Rule,
  type RuledLesson,
} from "../../lib/rules/rule.ts";
import { hitsOfCommand } from "../../lib/rules/shell_line.ts";
import { ruleKey } from "../../lib/store/rule_entries.ts";
import { storesFor } from "../../lib/store/store.ts";
import { resolve } from "../../lib/support/paths.ts";
import { oneLine, plural, shellWord } from "../../lib/support/text.ts";
import { amendLesson, rulesOf } from "../../lib/write/amend.ts";
import { inOneChange } from "../../lib/write/change.ts";
import { type Arguments, type Command, UsageError } from "../command.ts";
import { label } from "../lesson_view.ts";
import {
  givenRules,
  hasRuleOptions,
  namedRules,
  reportRules,
  RULE_OPTIONS,
} from "../rule_options.ts";
import { print, printJson, printStyled, styled, warn } from "../terminal.ts";
import { afterWrite, workspace, workspaceWithLessons } from "../workspace.ts";

const CHANGES = [...Object.keys(RULE_OPTIONS), "off"];

const OPTIONS = {
  try: {
    value: "COMMAND|PATH",
    help: "Only the rules that this command, file or request would meet",
    conflicts: ["check", "staged", ...CHANGES],
  },
  check: {
    help: "Apply the content and --existing rules to the changes since REF. Exit 1 for ask or deny",
    conflicts: CHANGES,
  },
  staged: { help: "With --check: to the index instead", conflicts: CHANGES },
  ...RULE_OPTIONS,
  off: {
    help: "Take the given rules off the lesson, or else all of them",
    conflicts: ["level", "existing", ...NARROWING_NAMES],
  },
  json: { help: "One JSON object a line", conflicts: CHANGES },
};

type Args = Arguments<keyof typeof OPTIONS>;

function list(ruled: RuledLesson[], asJson: boolean, none: string): void {
  if (asJson) {
    return printJson(ruled.map(({ lesson, rules }) => ({
      id: lesson.id,
      type: lesson.type,
      content: shownContent(lesson),
      rules: rules.map((rule) => ({ ...rule, needles: undefined })),
      personal: lesson.isPersonal,
    })));
  }
  if (ruled.length === 0) return print(none);
  printStyled(ruled.flatMap(({ lesson, rules }) => [
    `${styled("dim", lesson.id)} ${styled("cyan", label(lesson))} ${
      lesson.isPersonal ? "(personal) " : ""
    }${lessonStart(lesson, 200)}`,
    ...rules.map((rule) => `  ${styled("bold", describeRule(rule))}`),
  ]));
}

function tryOut(here: Project, text: string): RuledLesson[] {
  const site = {
    project: here,
    cwd: process.cwd(),
    rulesOf: (project: Project) => rulesIn(storesFor(project)),
  };
  const isPath = existsSync(text) || (!/\s/.test(text) && /[./]/.test(text));
  const hits = [
    ...hitsOfCommand(site, text),
    ...isPath ? hitsOfChanges(site, [{ path: text, content: "" }]) : [],
  ];
  const path = isPath ? pathInProject(here, resolve(text)) : undefined;
  const isMet = (lesson: Lesson, rule: Rule): boolean =>
    (rule.on === "prompt" && meetsRequest(rule, requestMatcher(text))) ||
    hits.some((hit) => hit.lesson.id === lesson.id && ruleKey(hit.rule) === ruleKey(rule)) ||
    (rule.on === "content" && path !== undefined && coversPath(rule, path) &&
      holdsOn(rule, () => [currentBranch(here.checkout)]));
  return (site.rulesOf(here)).flatMap((ruled) =>
    filterRules([ruled], (rule) => isMet(ruled.lesson, rule))
  );
}

function comparisonOf({ since }: Checked): string {
  if (!since) return "Compared the index with HEAD.";
  const what = `Compared the work tree with ${since.commit.slice(0, 12)}, where it left ${
    oneLine(since.name)
  }.`;
  return since.isHead
    ? `${what} That is HEAD itself, so no commit was checked. To check some, give an earlier one.`
    : what;
}

function check(args: Args): number {
  const ref = args.operands.length > 0 ? args.onlyOperand("commit") : undefined;
  if (ref && args.has("staged")) throw new UsageError("give either a commit or --staged.");
  const checked = checkRules(workspace(), { ref, isStaged: args.has("staged") });
  const { breaches } = checked;
  const firm = breaches.filter(({ rule }) => isFirm(rule)).length;
  if (args.has("json")) {
    printJson(
      breaches.map(({ path, line, lesson, rule }) => ({
        path,
        line,
        id: lesson.id,
        content: shownContent(lesson),
        rule,
      })),
    );
  } else if (breaches.length === 0) print(`No change breaks a rule. ${comparisonOf(checked)}`);
  else {
    printStyled(
      breaches.map(({ path, line, lesson, rule }) =>
        `${oneLine(path)}:${line}: ${rule.level}: ${lessonStart(lesson, 300)} (${lesson.id}, ${
          rule.on === "file"
            ? "changes an existing file"
            : `adds ${shellWord(oneLine(rule.pattern))}`
        })`
      ),
    );
  }
  if (firm > 0) {
    warn(
      `the check failed on ${plural(firm, "line")}. Change each as its lesson says. ${
        comparisonOf(checked)
      }`,
    );
  }
  return firm > 0 ? 1 : 0;
}

/** The rules to take off: those that the options name, or else all of the lesson's. */
function toTakeOff(args: Args, here: Project, { id }: Lesson, existing: Rule[]): Rule[] {
  const keys = existing.map(ruleKey);
  const named = namedRules(args).map((rule) =>
    keys.includes(ruleKey(rule)) ? rule : normalRule(here, rule)
  );
  const missing = named.find((rule) => !keys.includes(ruleKey(rule)));
  if (missing) throw new Error(`${id} has no rule ${describeRule(missing)}. See: hardwon rules`);
  return named.length > 0
    ? existing.filter((rule) => named.map(ruleKey).includes(ruleKey(rule)))
    : existing;
}

function change(args: Args, here: Project): void {
  const found = requireLive(lookUp(here, args.onlyOperand("id")));
  const { store } = found;
  if (args.has("json")) {
    return list(
      (ruledLessons(store)).filter(({ lesson }) => lesson.id === found.id),
      true,
      "",
    );
  }
  if (!args.has("off") && !hasRuleOptions(args)) return reportRules(store, found.id);
  const changed = inOneChange(store, () => {
    const { lesson } = requireLive(lookUpAgain(store, found));
    const existing = rulesOf(store, lesson);
    const amendment = args.has("off")
      ? { turnOff: toTakeOff(args, here, lesson, existing) }
      : { turnOn: givenRules(args, here, existing) };
    amendLesson(store, lesson, amendment);
    return {};
  });
  reportRules(store, found.id);
  afterWrite(store, changed);
}

function run(args: Args): number | void {
  if (args.has("check") || args.has("staged")) return check(args);
  args.refuseOperands("try");
  const here = workspaceWithLessons();
  if (args.operands.length > 0 || args.has("off") || hasRuleOptions(args)) {
    return change(args, here);
  }
  const text = args.text("try");
  if (text !== undefined) {
    return list(tryOut(here, text), args.has("json"), "No rule would stop it.");
  }
  list(
    rulesIn(storesFor(here)),
    args.has("json"),
    "No lesson is a rule yet. See: hardwon rules --help",
  );
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "List, try, set and check the rules that stop a call",
  operands: "[ID|REF]",
  options: OPTIONS,
  examples: [
    "hardwon rules",
    'hardwon rules --try "sudo docker compose down -v"',
    'hardwon rules 3fa9c1 --on-file "src/gen/**" --level deny',
    "hardwon rules 3fa9c1 --off",
    "hardwon rules --check origin/main",
  ],
  run,
};
