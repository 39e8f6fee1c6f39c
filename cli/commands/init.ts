import { ignoringRule } from "../../lib/knowledge/git_rules.ts";
import { storeOf } from "../../lib/knowledge/store_files.ts";
import { startStore } from "../../lib/memory/record.ts";
import { mainCheckout } from "../../lib/project/checkouts.ts";
import { checkoutAround, hasStore, lastingFolder } from "../../lib/project/project.ts";
import { isInside, realPath } from "../../lib/support/paths.ts";
import type { Command } from "../command.ts";
import { print } from "../terminal.ts";
import { workspace } from "../workspace.ts";

/** A store elsewhere does not keep a repository from having its own. */
function rootForNewStore(): string {
  const { root } = workspace();
  const folder = lastingFolder(realPath(process.env.CLAUDE_PROJECT_DIR || process.cwd()));
  const top = checkoutAround(folder);
  return top && !isInside(top, root) && !mainCheckout(top) ? top : root;
}

async function run(): Promise<void> {
  const store = storeOf(rootForNewStore());
  const existed = hasStore(store.root);
  await startStore(store);
  const state = existed
    ? `The store is ready in ${store.folder}.`
    : `Started a store in ${store.folder}.`;
  const rule = await ignoringRule(store);
  if (rule) {
    print(`${state} But git ignores it, so nobody else gets it. To share it, remove ${rule}.`);
  } else print(existed ? state : `${state} Commit .lavra/ to share it.`);
}

export const command: Command = {
  summary: "Start an empty store in this project",
  options: {},
  examples: ["hardwon init"],
  run,
};
