import { purgeLessons, retireLessons } from "../../lib/memory/forget.ts";
import { lookUpAll } from "../../lib/memory/look_up.ts";
import { afterWrite } from "../after_write.ts";
import { Arguments, type Command } from "../command.ts";
import { print, warn } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

async function run(args: Arguments): Promise<void> {
  const prefixes = args.someOperands("id");
  const here = await workspaceWithStore();
  const found = await lookUpAll(here, prefixes);
  if (args.has("purge")) {
    const worktrees = await purgeLessons(here, found);
    print(
      ...found.map(({ id }) => `Purged ${id} from the store.`),
      "If it was ever committed, git history still has its text, and bd has any comment that it came from.",
    );
    for (const root of worktrees) warn(`it was recorded in ${root}. Run hardwon tidy there too.`);
  } else {
    const leftover = retireLessons(here, found);
    for (const { id, isRetired } of found) {
      print(
        `${isRetired ? "Already retired:" : "Retired"} ${id}. Undo with: hardwon restore ${id}`,
      );
    }
    if (leftover) return warn(leftover);
  }
  await afterWrite(here, args.has("purge") ? { isWaiting: false } : {});
}

export const command: Command = {
  summary: "Retire lessons, so that they are no longer recalled",
  operands: "ID…",
  options: { purge: { help: "Remove their text too. This cannot be undone" } },
  examples: ["hardwon forget 3fa9c1 8c41e0", "hardwon forget --purge 3fa9c1"],
  run,
};
