import { initStore } from "../../lib/memory/init.ts";
import type { Command } from "../command.ts";
import { print } from "../terminal.ts";

async function run(): Promise<void> {
  const { folder, existed, ignoredBy } = await initStore(process.cwd());
  const state = existed ? `The store is ready in ${folder}.` : `Started a store in ${folder}.`;
  if (ignoredBy) {
    print(`${state} But git ignores it, so nobody else gets it. To share it, remove ${ignoredBy}.`);
  } else print(existed ? state : `${state} Commit .lavra/ to share it.`);
}

export const command: Command = {
  summary: "Start an empty store in this project",
  options: {},
  examples: ["hardwon init"],
  run,
};
