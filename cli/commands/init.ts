import { createStore } from "../../lib/knowledge/lock.ts";
import { hasStore } from "../../lib/project/project.ts";
import type { Command } from "../command.ts";
import { print } from "../terminal.ts";
import { workspace } from "../workspace.ts";

function run(): void {
  const { root, store } = workspace(), existed = hasStore(root);
  createStore(store);
  print(
    existed
      ? `The store is ready in ${store.folder}.`
      : `Started a store in ${store.folder}. Commit .lavra/ to share it.`,
  );
}

export const command: Command = {
  summary: "Start an empty store in this project",
  options: {},
  examples: ["hardwon init"],
  run,
};
