import { isAbsolute } from "node:path";
import process from "node:process";
import { findSources } from "../../lib/import/sources.ts";
import { countSessions, findTranscripts } from "../../lib/scan/transcripts.ts";
import { relative } from "../../lib/support/paths.ts";
import { plural, shellWord } from "../../lib/support/text.ts";
import { initStore } from "../../lib/write/init.ts";
import type { Command } from "../command.ts";
import { print } from "../terminal.ts";

function run(): void {
  const { root, folder, existed, ignoredBy } = initStore(process.cwd());
  const state = existed ? `The store is ready in ${folder}.` : `Started a store in ${folder}.`;
  if (ignoredBy) {
    print(`${state} But git ignores it, so nobody else gets it. To share it, remove ${ignoredBy}.`);
  } else print(existed ? state : `${state} Commit .lavra/ to share it.`);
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

export const command: Command<never> = {
  summary: "Start an empty store in this project",
  options: {},
  examples: ["hardwon init"],
  run,
};
