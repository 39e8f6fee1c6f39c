import { tidyStore } from "../../lib/memory/tidy.ts";
import { plural } from "../../lib/support/text.ts";
import { type Arguments, type Command, DRY_RUN } from "../command.ts";
import { print } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

function run(args: Arguments): void {
  const isDryRun = args.has("dry-run");
  const repairs = tidyStore(workspaceWithStore(), isDryRun);
  if (repairs.length === 0) print("Nothing to tidy.");
  for (const { file, doubled, markers, doubleEncoded } of repairs) {
    const counts = [
      plural(doubled, "doubled line"),
      plural(markers, "conflict marker"),
      plural(doubleEncoded, "double-encoded line"),
    ];
    print(`${isDryRun ? "Would repair" : "Repaired"} ${file}: ${counts.join(", ")}.`);
  }
}

export const command: Command = {
  summary: "Make the lossless repairs: doubled lines, conflict markers, double encoding",
  options: { "dry-run": DRY_RUN },
  examples: ["hardwon tidy --dry-run", "hardwon tidy"],
  run,
};
