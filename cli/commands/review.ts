import { reviewStore } from "../../lib/memory/review/review.ts";
import { plural, printable } from "../../lib/support/text.ts";
import type { Arguments, Command } from "../command.ts";
import { print, printJson, printStyled, progress, styled } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

async function run(args: Arguments): Promise<void> {
  const { concerns, lessonCount, isUntidy } = await reviewStore(
    workspaceWithStore(),
    progress("reviewing"),
  );
  if (args.has("json")) return printJson(concerns);
  for (const [kind, group] of Map.groupBy(concerns, ({ kind }) => kind)) {
    const items = group.flatMap(({ id, detail, command }) => [
      printable(`  ${id ? `${id} ` : ""}${detail}`),
      `    ${styled("cyan", command)}`,
    ]);
    printStyled([styled("bold", `${kind} (${group.length})`), ...items, ""]);
  }
  const count = concerns.length === 0 ? "Nothing" : plural(concerns.length, "thing");
  print(`${count} to review in ${plural(lessonCount, "lesson")}.`);
  if (isUntidy) {
    print("There are also lossless repairs to make: hardwon tidy");
  }
}

export const command: Command = {
  summary: "List what needs a person's eye, each with the command that settles it",
  options: { json: { help: "One JSON object a line" } },
  examples: ["hardwon review"],
  run,
};
