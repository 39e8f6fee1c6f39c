import { readStore, resolveId } from "../../lib/knowledge/read_store.ts";
import { retire } from "../../lib/knowledge/retire.ts";
import { deleteIndex } from "../../lib/recall/open_index.ts";
import { messageOf } from "../../lib/support/errors.ts";
import type { Arguments, Command } from "../command.ts";
import { print, warn } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

function run(args: Arguments): void {
  const prefix = args.onlyOperand("id"),
    { store } = workspaceWithStore(),
    purge = args.has("purge");
  const id = resolveId(readStore(store), prefix);
  const { wasLive, leftover } = retire(store, id, { purge });
  if (leftover) warn(leftover);
  if (!purge) {
    return print(
      `${wasLive ? "Retired" : "Already retired:"} ${id}. Undo with: hardwon restore ${id}`,
    );
  }
  print(
    `Purged ${id} from the store.`,
    "If it was ever committed, git history still has its text, and bd has any comment that it came from.",
  );
  try {
    deleteIndex(store);
  } catch (error) {
    warn(`the search index still has its words: ${messageOf(error)}. Delete that file.`);
  }
}

export const command: Command = {
  summary: "Retire a lesson, so that it is no longer recalled",
  operands: "ID",
  options: { purge: { help: "Remove its text too. This cannot be undone" } },
  examples: ["hardwon forget 3fa9c1", "hardwon forget --purge 3fa9c1"],
  run,
};
