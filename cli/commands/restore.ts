import { restoreLesson } from "../../lib/memory/forget.ts";
import { lookUp } from "../../lib/memory/look_up.ts";
import type { Arguments, Command } from "../command.ts";
import { print } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

async function run(args: Arguments): Promise<void> {
  const prefix = args.onlyOperand("id");
  const here = workspaceWithStore();
  const { id } = await lookUp(here, prefix);
  print(restoreLesson(here, id) ? `Restored ${id}.` : `Lesson ${id} is not retired.`);
}

export const command: Command = {
  summary: "Bring a retired lesson back",
  operands: "ID",
  options: {},
  examples: ["hardwon restore 3fa9c1"],
  run,
};
