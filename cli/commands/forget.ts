import { forgetLesson } from "../../lib/memory/forget.ts";
import { lookUp } from "../../lib/memory/look_up.ts";
import type { Arguments, Command } from "../command.ts";
import { print, warn } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

async function run(args: Arguments): Promise<void> {
  const prefix = args.onlyOperand("id");
  const here = workspaceWithStore();
  const purge = args.has("purge");
  const found = await lookUp(here, prefix);
  const { id } = found;
  const { wasLive, warnings } = await forgetLesson(here, found, { purge });
  if (purge) {
    print(
      `Purged ${id} from the store.`,
      "If it was ever committed, git history still has its text, and bd has any comment that it came from.",
    );
  } else {print(
      `${wasLive ? "Retired" : "Already retired:"} ${id}. Undo with: hardwon restore ${id}`,
    );}
  warnings.forEach(warn);
}

export const command: Command = {
  summary: "Retire a lesson, so that it is no longer recalled",
  operands: "ID",
  options: { purge: { help: "Remove its text too. This cannot be undone" } },
  examples: ["hardwon forget 3fa9c1", "hardwon forget --purge 3fa9c1"],
  run,
};
