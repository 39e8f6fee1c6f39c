import { readStore, resolveId } from "../../lib/knowledge/read_store.ts";
import { restore } from "../../lib/knowledge/retire.ts";
import type { Arguments, Command } from "../command.ts";
import { print } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

function run(args: Arguments): void {
  const prefix = args.onlyOperand("id"), { store } = workspaceWithStore();
  const id = resolveId(readStore(store), prefix);
  print(restore(store, id) ? `Restored ${id}.` : `Lesson ${id} is not retired.`);
}

export const command: Command = {
  summary: "Bring a retired lesson back",
  operands: "ID",
  options: {},
  examples: ["hardwon restore 3fa9c1"],
  run,
};
