import { toJson } from "../../lib/lesson/shown.ts";
import { deletedFiles } from "../../lib/recall/deleted_files.ts";
import { lookUp, requireText } from "../../lib/recall/look_up.ts";
import { commitThatBrought } from "../../lib/recall/origin.ts";
import { ruleTexts } from "../../lib/rules/compare.ts";
import { rulesById } from "../../lib/rules/load.ts";
import { rulesInForce } from "../../lib/rules/stored.ts";
import { redact } from "../../lib/secrets/redact.ts";
import { ruleEntries } from "../../lib/store/rule_entries.ts";
import { excerpt, oneLine } from "../../lib/support/text.ts";
import type { Arguments, Command } from "../command.ts";
import { forPerson } from "../lesson_view.ts";
import { print, printJson, printStyled } from "../terminal.ts";
import { workspaceWithLessons } from "../workspace.ts";

const OPTIONS = { json: { help: "As a JSON object" } };

type Args = Arguments<keyof typeof OPTIONS>;

function run(args: Args): void {
  const prefix = args.onlyOperand("id");
  const { id, lesson, isRetired, replacedBy, reason, store } = requireText(
    lookUp(workspaceWithLessons(), prefix),
  );
  const gone = deletedFiles(store, [lesson]).get(id);
  const origin = commitThatBrought(store, lesson);
  const why = isRetired && reason ? redact(reason) : undefined;
  if (args.has("json")) {
    const { commit, author } = origin ?? {};
    return printJson([{
      ...toJson(lesson),
      out_of_date: gone,
      retired: isRetired,
      reason: why,
      commit,
      author,
    }]);
  }
  const rules = isRetired ? rulesInForce(ruleEntries(lesson)) : (rulesById([store])).get(id);
  printStyled([forPerson({ ...lesson, ruleTexts: ruleTexts(rules) }, gone)]);
  if (origin) {
    const { commit, author, date, subject } = origin;
    print(
      `  commit ${commit.slice(0, 12)} by ${oneLine(author)}, ${date}: ${
        excerpt(redact(subject), 60)
      }`,
    );
  }
  const details = (replacedBy ? `, replaced by ${replacedBy}` : "") +
    (why ? ` (${oneLine(why)})` : "");
  if (isRetired) print(`  retired${details}. Undo with: hardwon restore ${id}`);
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Print one lesson in full, with the commit that brought it",
  operands: "ID",
  options: OPTIONS,
  examples: ["hardwon show 3fa9c1"],
  run,
};
