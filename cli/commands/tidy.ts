import { type Store, storesFor } from "../../lib/store/store.ts";
import { plural } from "../../lib/support/text.ts";
import { describeWriteNotes } from "../../lib/write/change.ts";
import { setAsideLines, tidyStore } from "../../lib/write/tidy.ts";
import { type Arguments, type Command, DRY_RUN } from "../command.ts";
import { print } from "../terminal.ts";
import { workspaceWithLessons } from "../workspace.ts";

const OPTIONS = {
  "set-aside": { help: "Also move unreadable lines to a file beside the store" },
  "dry-run": DRY_RUN,
};

type Args = Arguments<keyof typeof OPTIONS>;

/** Returns whether there was anything to do. */
function tidyOne(store: Store, args: Args): boolean {
  const isDryRun = args.has("dry-run");
  const aside = args.has("set-aside") ? setAsideLines(store, isDryRun) : undefined;
  const { repairs, notes } = tidyStore(store, isDryRun);
  const caughtUp = describeWriteNotes(notes);
  print(...caughtUp);
  if (aside?.count) {
    const lines = plural(aside.count, "unreadable line");
    print(
      `${isDryRun ? "Would move" : "Moved"} ${lines} to ${aside.path}.`,
      "A lesson in one comes back with hardwon add, or with hardwon import once it is JSON.",
    );
  }
  const { conflicted = [], repaired = [] } = Object.groupBy(
    repairs,
    ({ isConflicted }) => isConflicted ? "conflicted" : "repaired",
  );
  for (const { file } of conflicted) {
    print(`Left ${file} alone: it has a conflict that only you can settle. See: hardwon review`);
  }
  for (const { file, doubled, markers, doubleEncoded, purged } of repaired) {
    const counts = [
      plural(doubled, "doubled line"),
      plural(markers, "conflict marker"),
      plural(doubleEncoded, "double-encoded line"),
      ...purged > 0 ? [plural(purged, "purged line")] : [],
    ];
    print(`${isDryRun ? "Would repair" : "Repaired"} ${file}: ${counts.join(", ")}.`);
  }
  return repairs.length + caughtUp.length + (aside?.count ?? 0) > 0;
}

function run(args: Args): void {
  let hadWork = false;
  for (const store of storesFor(workspaceWithLessons())) {
    hadWork = tidyOne(store, args) || hadWork;
  }
  if (!hadWork) print("Nothing to tidy.");
}

export const command: Command<keyof typeof OPTIONS> = {
  summary:
    "Repair doubled lines, conflict markers, double encoding, and purged text that came back",
  options: OPTIONS,
  examples: ["hardwon tidy --dry-run", "hardwon tidy"],
  run,
};
