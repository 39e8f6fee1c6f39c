import { readStore } from "../../lib/knowledge/read_store.ts";
import { neededRepairs } from "../../lib/knowledge/tidy.ts";
import { findDeletedFiles } from "../../lib/recall/deleted_files.ts";
import { findConcerns } from "../../lib/review/concerns.ts";
import { plural, printable } from "../../lib/support/text.ts";
import type { Arguments, Command } from "../command.ts";
import { print, printJson, printStyled, progress, styled } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

async function run(args: Arguments): Promise<void> {
  const here = workspaceWithStore(), contents = readStore(here.store);
  const deleted = await findDeletedFiles(here, contents.lessons);
  const concerns = await findConcerns(here.store, contents, deleted, progress("reviewing"));
  if (args.has("json")) return printJson(concerns);
  for (const [kind, group] of Map.groupBy(concerns, ({ kind }) => kind)) {
    const items = group.flatMap(({ id, detail, command }) => [
      printable(`  ${id ? `${id} ` : ""}${detail}`),
      `    ${styled("cyan", command)}`,
    ]);
    printStyled([styled("bold", `${kind} (${group.length})`), ...items, ""]);
  }
  print(
    `${concerns.length === 0 ? "Nothing" : plural(concerns.length, "thing")} to review in ${
      plural(contents.lessons.length, "lesson")
    }.`,
  );
  if (neededRepairs(here.store).length > 0) {
    print("There are also lossless repairs to make: hardwon tidy");
  }
}

export const command: Command = {
  summary: "List what needs a person's eye, each with the command that settles it",
  options: { json: { help: "One JSON object a line" } },
  examples: ["hardwon review"],
  run,
};
