import { hasLessons } from "../../lib/project/project.ts";
import { dismiss, scan } from "../../lib/scan/scan.ts";
import { plural } from "../../lib/support/text.ts";
import { type Arguments, type Command, SINCE } from "../command.ts";
import { saidRow, scanBrief, scanPage, scanRow } from "../scan_view.ts";
import {
  isTerminal,
  print,
  printJson,
  printStyled,
  progress,
  terminalWidth,
  warn,
} from "../terminal.ts";
import { settingsOf, workspace } from "../workspace.ts";

const OPTIONS = {
  since: SINCE,
  said: { help: "Only what you keep telling your agent" },
  dismiss: {
    value: "ID",
    repeats: true,
    help: "Hide this item from now on, for you",
    conflicts: ["json"],
  },
  json: { help: "One JSON object a line" },
};

function run(args: Arguments<keyof typeof OPTIONS>): void {
  const here = workspace();
  const wanted = {
    paths: args.operands,
    since: args.time("since") ?? 0,
    keepsRemarks: (settingsOf(here)).noticeRepeats,
  };
  const found = scan(here, wanted, progress("reading transcripts"));
  if (args.has("dismiss")) {
    const ids = args.texts("dismiss").map((id) => id.trim().toLowerCase());
    dismiss(here, found, ids);
    return print(...ids.map((id) => `Dismissed ${id}.`));
  }
  const onlySaid = args.has("said");
  if (args.has("json")) printJson(onlySaid ? found.said.map(saidRow) : found.errors.map(scanRow));
  else if (isTerminal(1)) {
    printStyled(
      scanPage(found, { width: terminalWidth(), hasStore: hasLessons(here.root), onlySaid }),
    );
  } else print(...scanBrief(found, onlySaid));
  for (const [reason, [first, ...others]] of Map.groupBy(found.unread, ({ reason }) => reason)) {
    warn(
      `did not read ${first?.path}${
        others.length > 0 ? ` and ${others.length} more` : ""
      }: ${reason}.`,
    );
  }
  if (found.brokenLines > 0) warn(`skipped ${plural(found.brokenLines, "broken line")}.`);
  if (found.historyError) {
    warn(`the history was not filled (${found.historyError}). Run this once outside the sandbox.`);
  }
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Find what past sessions kept getting wrong, and what you keep saying",
  operands: "[TRANSCRIPT or FOLDER…]",
  options: OPTIONS,
  examples: [
    "hardwon scan --said",
    "hardwon scan",
    "hardwon scan --since 30d --json",
    "hardwon scan ~/Downloads/ci-sessions",
  ],
  run,
};
