import { type LogLine, readLog } from "../../lib/history/log.ts";
import type { Lesson } from "../../lib/lesson/lesson.ts";
import { lessonStart } from "../../lib/lesson/shown.ts";
import { lessonsById } from "../../lib/recall/look_up.ts";
import { storesFor } from "../../lib/store/store.ts";
import { attempt } from "../../lib/support/errors.ts";
import { oneLine } from "../../lib/support/text.ts";
import type { Arguments, Command } from "../command.ts";
import { isTerminal, print, printJson, printStyled, styled } from "../terminal.ts";
import { workspace } from "../workspace.ts";

const DEFAULT_LIMIT = 100;

const OPTIONS = {
  limit: { value: "N", help: `The last N entries (default: ${DEFAULT_LIMIT})` },
  all: { help: "In every project, not just this one" },
  json: { help: "One JSON object a line" },
};

type Args = Arguments<keyof typeof OPTIONS>;

/** The log holds no lesson's text, so it is looked up in each entry's project. */
function contentsFor(entries: LogLine[]): Map<string, Lesson> {
  const contents: [string, Lesson][] = [];
  for (
    const [root, own] of Map.groupBy(
      entries.filter(({ project }) => project),
      ({ project }) => project,
    )
  ) {
    // An unreadable store must not hide the log, which is most needed then.
    for (const store of storesFor({ root, checkout: root })) {
      contents.push(
        ...attempt(() => lessonsById(store, own.flatMap(({ lessons }) => lessons))) ?? [],
      );
    }
  }
  return new Map(contents);
}

function run(args: Args): void {
  const limit = args.count("limit") ?? DEFAULT_LIMIT;
  const entries = readLog(args.has("all") ? undefined : workspace().root).slice(-limit);
  if (args.has("json")) {
    return printJson(entries.map((entry) => ({ ...entry, lessons: undefined })));
  }
  if (entries.length === 0) return print("No activity yet.");
  const contents = contentsFor(isTerminal(1) ? entries : []);
  printStyled(entries.flatMap((entry) => {
    const { time, kind, hook, project, detail } = entry;
    const columns = [
      styled("dim", time.replace(/\.\d+/, "")),
      styled(kind === "fault" ? "red" : "cyan", (kind === "blocked" ? "stopped" : kind).padEnd(8)),
      oneLine(`${args.has("all") ? project : ""} ${hook}: ${detail}`),
    ];
    const starts = entry.lessons.flatMap((id) => contents.get(id) ?? [])
      .map((lesson) => `    ${styled("dim", lesson.id)} ${lessonStart(lesson)}`);
    return [columns.join("  "), ...starts];
  }));
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "List what the hooks captured, recalled and stopped, and their faults",
  options: OPTIONS,
  examples: ["hardwon log", "hardwon log --all --limit 20"],
  run,
};
