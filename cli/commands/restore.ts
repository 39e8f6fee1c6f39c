import { restoreLesson } from "../../lib/memory/forget.ts";
import { lookUpAll } from "../../lib/memory/look_up.ts";
import { afterWrite } from "../after_write.ts";
import type { Arguments, Command } from "../command.ts";
import { print } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

async function run(args: Arguments): Promise<void> {
  const prefixes = args.someOperands("id");
  const here = await workspaceWithStore();
  for (const { id } of await lookUpAll(here, prefixes)) {
    print(restoreLesson(here, id) ? `Restored ${id}.` : `Lesson ${id} is not retired.`);
  }
  await afterWrite(here);
}

export const command: Command = {
  summary: "Bring retired lessons back",
  operands: "ID…",
  options: {},
  examples: ["hardwon restore 3fa9c1"],
  run,
};
