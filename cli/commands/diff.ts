import { changesAsMarkdown } from "../../lib/report/diff/as_markdown.ts";
import { changesSince } from "../../lib/report/diff/diff.ts";
import type { Arguments, Command } from "../command.ts";
import { print } from "../terminal.ts";
import { workspace } from "../workspace.ts";

function run(args: Arguments): void {
  const ref = args.operands.length > 0 ? args.onlyOperand("commit") : undefined;
  print(changesAsMarkdown(changesSince(workspace(), ref)));
}

export const command: Command<never> = {
  summary: "Print as Markdown what was added, replaced and retired since a commit",
  operands: "[REF]",
  options: {},
  examples: ["hardwon diff   # since the merge base with the default branch", "hardwon diff v1.4"],
  run,
};
