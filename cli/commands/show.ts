import { toJson } from "../../lib/knowledge/lesson.ts";
import { lessonWithId, readStore, resolveId } from "../../lib/knowledge/read_store.ts";
import { isRetired, purgedError } from "../../lib/knowledge/retirement.ts";
import { findDeletedFiles } from "../../lib/recall/deleted_files.ts";
import type { Arguments, Command } from "../command.ts";
import { forPerson } from "../lesson_view.ts";
import { print, printJson, printStyled } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

async function run(args: Arguments): Promise<void> {
  const prefix = args.onlyOperand("id"),
    here = workspaceWithStore(),
    contents = readStore(here.store);
  const id = resolveId(contents, prefix),
    lesson = lessonWithId(contents, id),
    standing = contents.standings.get(id);
  if (!lesson) throw purgedError(id);
  const gone = (await findDeletedFiles(here, [lesson])).get(id);
  if (args.has("json")) {
    return printJson([{ ...toJson(lesson), out_of_date: gone, retired: isRetired(standing) }]);
  }
  printStyled([forPerson(lesson, gone)]);
  if (isRetired(standing)) {
    print(
      `  retired${
        standing?.replacedBy ? `, replaced by ${standing.replacedBy}` : ""
      }. Undo with: hardwon restore ${id}`,
    );
  }
}

export const command: Command = {
  summary: "Print one lesson in full",
  operands: "ID",
  options: { json: { help: "As a JSON object" } },
  examples: ["hardwon show 3fa9c1"],
  run,
};
