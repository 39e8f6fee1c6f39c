import { forgetLessons, purgeLessons } from "../../lib/memory/forget.ts";
import { type Found, lookUpAll } from "../../lib/memory/look_up.ts";
import type { Project } from "../../lib/project/project.ts";
import { afterWrite } from "../after_write.ts";
import { Arguments, type Command } from "../command.ts";
import { print, warn } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

const OPTIONS = { purge: { help: "Remove their text too. This cannot be undone" } };

type Args = Arguments<keyof typeof OPTIONS>;

async function purge(here: Project, found: Found[]): Promise<void> {
  const purged = await purgeLessons(here, found);
  print(
    ...purged.ids.map((id, at) =>
      `Purged ${id}${at < found.length ? "" : ", an earlier wording,"} from the store.`
    ),
    "If it was ever committed, git history still has its text, and bd has any comment that it came from.",
    "If it was exported, export again.",
  );
  if (purged.lavraIndex) {
    warn(`Lavra's ${purged.lavraIndex} may have it too. Delete that file; Lavra rebuilds it.`);
  }
  for (const root of purged.worktrees) {
    warn(`it was recorded in ${root}. Run hardwon tidy there too.`);
  }
  afterWrite(here, purged);
}

async function run(args: Args): Promise<void> {
  const prefixes = args.someOperands("id");
  const here = workspaceWithStore();
  const found = await lookUpAll(here, prefixes);
  if (args.has("purge")) return await purge(here, found);
  const forgotten = forgetLessons(here, found);
  for (const { id, isRetired, isDropped } of forgotten.found) {
    print(
      isDropped
        ? `Let go of ${id}.`
        : `${isRetired ? "Already retired:" : "Retired"} ${id}. Undo with: hardwon restore ${id}`,
    );
  }
  afterWrite(here, forgotten);
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Retire lessons, so that they are no longer recalled",
  operands: "ID…",
  options: OPTIONS,
  examples: ["hardwon forget 3fa9c1 8c41e0", "hardwon forget --purge 3fa9c1"],
  run,
};
