import { setAsideLines, tidyStore } from "../../lib/memory/tidy.ts";
import { plural } from "../../lib/support/text.ts";
import { describeAftermath } from "../../lib/wording/aftermath.ts";
import { type Arguments, type Command, DRY_RUN } from "../command.ts";
import { print } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

const OPTIONS = {
  "set-aside": { help: "Also move unreadable lines to a file beside the store" },
  "dry-run": DRY_RUN,
};

type Args = Arguments<keyof typeof OPTIONS>;

async function run(args: Args): Promise<void> {
  const isDryRun = args.has("dry-run");
  const here = workspaceWithStore();
  const aside = args.has("set-aside") ? setAsideLines(here, isDryRun) : undefined;
  const { repairs, aftermath } = await tidyStore(here, isDryRun);
  const caughtUp = describeAftermath(aftermath);
  print(...caughtUp);
  if (aside?.count) {
    const lines = plural(aside.count, "unreadable line");
    print(
      `${isDryRun ? "Would move" : "Moved"} ${lines} to ${aside.path}.`,
      "A lesson in one comes back with hardwon add, or with hardwon import once it is JSON.",
    );
  } else if (repairs.length + caughtUp.length === 0) print("Nothing to tidy.");
  for (const { file, doubled, markers, doubleEncoded, purged } of repairs) {
    const counts = [
      plural(doubled, "doubled line"),
      plural(markers, "conflict marker"),
      plural(doubleEncoded, "double-encoded line"),
      ...purged > 0 ? [plural(purged, "purged line")] : [],
    ];
    print(`${isDryRun ? "Would repair" : "Repaired"} ${file}: ${counts.join(", ")}.`);
  }
}

export const command: Command<keyof typeof OPTIONS> = {
  summary:
    "Repair doubled lines, conflict markers, double encoding, and purged text that came back",
  options: OPTIONS,
  examples: ["hardwon tidy --dry-run", "hardwon tidy"],
  run,
};
