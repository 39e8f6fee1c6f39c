import { basename, isAbsolute } from "node:path";
import process from "node:process";
import { findSources } from "../../lib/import/sources.ts";
import { placeOfRule } from "../../lib/project/ignoring.ts";
import { countSessions, findTranscripts } from "../../lib/scan/transcripts.ts";
import { ruleHidingStore } from "../../lib/store/git_rules.ts";
import { dirname, relative } from "../../lib/support/paths.ts";
import { plural, shellWord } from "../../lib/support/text.ts";
import { initStore, type Started } from "../../lib/write/init.ts";
import { type Arguments, type Command, UsageError } from "../command.ts";
import { print } from "../terminal.ts";
import { warnOfConflicts } from "../workspace.ts";

const OPTIONS = {
  "file-per-lesson": {
    help: "Write each lesson to its own file, so that pull requests do not conflict",
  },
  "no-file-per-lesson": { help: "Keep a new store in one file, as Lavra does" },
};
type Args = Arguments<keyof typeof OPTIONS>;

function chosenLayout(args: Args): boolean | undefined {
  const [wants, declines] = [args.has("file-per-lesson"), args.has("no-file-per-lesson")];
  if (wants && declines) {
    throw new UsageError("give --file-per-lesson or --no-file-per-lesson, not both.");
  }
  return wants || declines ? wants : undefined;
}

function reportStore({ store, existed, isSwitched, exceptedFrom }: Started): void {
  const state = existed
    ? `The store is ready in ${store.folder}.`
    : `Started a store in ${store.folder}.`;
  const hiding = ruleHidingStore(store);
  if (hiding) {
    print(
      `${state} But git ignores it, so nobody else gets it. To share it, remove ${
        placeOfRule(hiding)
      }.`,
    );
  } else {print(
      existed && !isSwitched
        ? state
        : `${state} Commit ${basename(dirname(store.folder))}/ to share it.`,
    );}
  if (isSwitched) {
    print("Each lesson gets a file of its own, so that pull requests do not conflict.");
  }
  if (isSwitched && existed) {
    print(
      "The lessons so far stay where they are. Everyone needs hardwon 0.5 to see the new ones.",
      "If AGENTS.md has hardwon's block, renew it: hardwon export --agents-md",
    );
  }
  if (exceptedFrom) {
    print(
      `Git ignores ${exceptedFrom.pattern} by ${
        placeOfRule(exceptedFrom)
      }, so the store's .gitignore now excepts the lessons.`,
    );
  }
  warnOfConflicts(store);
}

function run(args: Args): void {
  const started = initStore(process.cwd(), chosenLayout(args));
  const { root } = started.store;
  reportStore(started);

  const sessions = countSessions(findTranscripts(root).transcripts);
  if (sessions > 0) {
    print(
      "",
      `This project has ${plural(sessions, "past session")}. See what they kept getting wrong:`,
      "  hardwon scan",
    );
  }
  const sources = findSources({ root, checkout: root });
  if (sources.length === 0) return;
  const typed = sources.map((source) =>
    isAbsolute(source)
      ? `./${relative(process.cwd(), source)}`.replace(/^\.\/(?=.*[./])/, "")
      : source
  );
  print(
    "",
    "This project has lessons already. Add --dry-run to see them first:",
    ...typed.map((source) => `  hardwon import ${shellWord(source)}`),
  );
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Start an empty store in this project",
  notes: [
    "A new store gets a file for each lesson where the repository has a remote and no beads.",
  ],
  options: OPTIONS,
  examples: ["hardwon init", "hardwon init --file-per-lesson"],
  run,
};
