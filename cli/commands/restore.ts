import { byStore, lookUpAll } from "../../lib/recall/look_up.ts";
import { restoreLessons } from "../../lib/write/forget.ts";
import type { Arguments, Command } from "../command.ts";
import { print } from "../terminal.ts";
import { afterWrite, workspaceWithLessons } from "../workspace.ts";

function run(args: Arguments): void {
  const prefixes = args.someOperands("id");
  for (const [store, found] of byStore(lookUpAll(workspaceWithLessons(), prefixes))) {
    const ids = found.map(({ id }) => id);
    const result = restoreLessons(store, ids);
    print(
      ...ids.map((id, at) =>
        result.restored[at] ? `Restored ${id}.` : `Lesson ${id} is not retired.`
      ),
    );
    afterWrite(store, result);
  }
}

export const command: Command<never> = {
  summary: "Bring retired lessons back",
  operands: "ID…",
  options: {},
  examples: ["hardwon restore 3fa9c1"],
  run,
};
