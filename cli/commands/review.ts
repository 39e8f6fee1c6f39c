import { sparseAdvice } from "../../lib/project/sparse.ts";
import type { Concern } from "../../lib/report/review/concerns.ts";
import { type Review, reviewStores, withShellTrimmed } from "../../lib/report/review/review.ts";
import { type Store, storeOf, storesFor } from "../../lib/store/store.ts";
import { plural, printable } from "../../lib/support/text.ts";
import { replaceLessons } from "../../lib/write/replace.ts";
import type { Arguments, Command } from "../command.ts";
import { print, printJson, printStyled, progress, styled, warn } from "../terminal.ts";
import { afterWrite, settingsOf, workspace, workspaceWithLessons } from "../workspace.ts";

/** What `--check` does not let into a repository. */
const FAILING: Concern["kind"][] = [
  "secret",
  "purged text",
  "purged and reworded",
  "conflict",
  "unreadable line",
];

const OPTIONS = {
  check: { help: "Exit 1 on a secret, purged text, a conflict or an unreadable line" },
  apply: { help: "First trim the shell text that Lavra stored after lessons" },
  json: { help: "One JSON object a line" },
};

type Args = Arguments<keyof typeof OPTIONS>;

function trimShell(store: Store, isQuiet: boolean): void {
  const rewordings = withShellTrimmed(store);
  if (rewordings.length === 0) return;
  const recorded = replaceLessons(store, rewordings, settingsOf(store));

  if (isQuiet) return;
  const count = plural(rewordings.length, "lesson");
  print(
    ...recorded.outcomes.map(({ id }, at) => `${id} replaces ${rewordings[at]?.old.id}.`),
    `Trimmed ${count}. To undo one, restore the old id and forget the new.`,
  );
  afterWrite(store, recorded);
}

function report({ concerns, lessonCount, isUntidy }: Review): void {
  for (const [kind, group] of Map.groupBy(concerns, ({ kind }) => kind)) {
    const items = group.flatMap(({ id, detail, command, alternative }) => [
      printable(`  ${id ? `${id} ` : ""}${detail}`),
      `    ${styled("cyan", command)}`,
      ...alternative ? [`    or: ${styled("cyan", alternative)}`] : [],
    ]);
    printStyled([styled("bold", `${kind} (${group.length})`), ...items, ""]);
  }
  const count = concerns.length === 0 ? "Nothing" : plural(concerns.length, "thing");
  print(`${count} to review in ${plural(lessonCount, "lesson")}.`);
  if (concerns.some(({ kind }) => kind === "shell residue")) {
    print("To trim the shell text after all lessons at once: hardwon review --apply");
  }
  if (isUntidy) print("There are also lossless repairs to make: hardwon tidy");
}

function run(args: Args): number {
  const here = args.has("check") && !sparseAdvice(workspace().root)
    ? workspace()
    : workspaceWithLessons();
  // `--check` leaves out the personal store, so that its result is the same for everyone.
  const stores = args.has("check") ? [storeOf(here)] : storesFor(here);
  if (args.has("apply")) trimShell(storeOf(here), args.has("json"));
  const review = reviewStores(stores, progress("reviewing"));
  if (args.has("json")) printJson(review.concerns);
  else report(review);
  const failing = args.has("check")
    ? review.concerns.filter(({ kind }) => FAILING.includes(kind))
    : [];
  if (failing.length === 0) return 0;
  const kinds = [...new Set(failing.map(({ kind }) => kind))].join(", ");
  warn(`the check failed on: ${kinds}. Run the command beside each.`);
  return 1;
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "List what needs a person's eye, each with the command that settles it",
  options: OPTIONS,
  examples: ["hardwon review", "hardwon review --check"],
  run,
};
