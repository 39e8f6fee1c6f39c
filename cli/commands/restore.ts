import { restoreLessons } from "../../lib/memory/forget.ts";
import { lookUpAll } from "../../lib/memory/look_up.ts";
import { afterWrite } from "../after_write.ts";
import type { Arguments, Command } from "../command.ts";
import { print } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

async function run(args: Arguments): Promise<void> {
  const prefixes = args.someOperands("id");
  const here = workspaceWithStore();
  const ids = (await lookUpAll(here, prefixes)).map(({ id }) => id);
  const result = restoreLessons(here, ids);
  print(
    ...ids.map((id, at) =>
      result.restored[at] ? `Restored ${id}.` : `Lesson ${id} is not retired.`
    ),
  );
  afterWrite(here, result);
}

export const command: Command<never> = {
  summary: "Bring retired lessons back",
  operands: "ID…",
  options: {},
  examples: ["hardwon restore 3fa9c1"],
  run,
};
