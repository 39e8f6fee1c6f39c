import { toJson } from "../../lib/lesson/shown.ts";
import { deletedFiles } from "../../lib/memory/deleted_files.ts";
import { lookUp, whole } from "../../lib/memory/look_up.ts";
import type { Arguments, Command } from "../command.ts";
import { forPerson } from "../lesson_view.ts";
import { print, printJson, printStyled } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

const OPTIONS = { json: { help: "As a JSON object" } };

type Args = Arguments<keyof typeof OPTIONS>;

async function run(args: Args): Promise<void> {
  const prefix = args.onlyOperand("id");
  const here = workspaceWithStore();
  const { id, lesson, isRetired, replacedBy } = whole(await lookUp(here, prefix));
  const gone = (deletedFiles(here, [lesson])).get(id);
  if (args.has("json")) {
    return printJson([{ ...toJson(lesson), out_of_date: gone, retired: isRetired }]);
  }
  printStyled([forPerson(lesson, gone)]);
  const successor = replacedBy ? `, replaced by ${replacedBy}` : "";
  if (isRetired) print(`  retired${successor}. Undo with: hardwon restore ${id}`);
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Print one lesson in full",
  operands: "ID",
  options: OPTIONS,
  examples: ["hardwon show 3fa9c1"],
  run,
};
