import { lessonId } from "../../lib/lesson/identity.ts";
import type { Lesson } from "../../lib/lesson/lesson.ts";
import { asEntry, LESSON_TYPES, SKIP } from "../../lib/lesson/prefixes.ts";
import { cleanBead } from "../../lib/lesson/trailing_shell.ts";
import { lookUp, lookUpAgain, requireLive } from "../../lib/recall/look_up.ts";
import { nowInSeconds, toSeconds, unlessFuture } from "../../lib/support/time.ts";
import { amendLesson } from "../../lib/write/amend.ts";
import { inOneChange } from "../../lib/write/change.ts";
import { replaceLessons } from "../../lib/write/replace.ts";
import { type Arguments, type Command, UsageError } from "../command.ts";
import { chosenEditor, editInEditor } from "../editor.ts";
import {
  checkEntry,
  givenBead,
  MAX_INPUT_BYTES,
  NO_REDACT,
  redactionFields,
  reportRedaction,
} from "../entry_options.ts";
import { reportRules } from "../rule_options.ts";
import { print, textFrom } from "../terminal.ts";
import { afterWrite, settingsOf, workspaceWithLessons } from "../workspace.ts";

const OPTIONS = {
  date: { value: "DAY", help: "Change its date" },
  "no-redact": NO_REDACT,
  bead: { value: "ID", help: "Change its bead" },
};

type Args = Arguments<keyof typeof OPTIONS>;

function givenDate(args: Args): number | undefined {
  const date = args.text("date");
  if (date === undefined) return undefined;
  const seconds = unlessFuture(toSeconds(date));
  if (seconds === 0) {
    throw new UsageError(`--date takes a day up to today, as YYYY-MM-DD, not "${date}".`);
  }
  return seconds;
}

function newText(words: string[], { type, content }: Lesson): string {
  const editor = words.length === 0 && chosenEditor();
  if (!editor) return textFrom(words, MAX_INPUT_BYTES);
  return editInEditor(
    editor,
    LESSON_TYPES.includes(type) ? `${type.toUpperCase()}: ${content}` : content,
  );
}

function run(args: Args): void {
  const [prefix = "", ...words] = args.someOperands("id");
  const bead = givenBead(args);
  const ts = givenDate(args);
  const found = requireLive(lookUp(workspaceWithLessons(), prefix));
  const here = found.store;
  const old = found.lesson;
  const fields = old.isUnredacted ? { redact: false } : redactionFields(args);
  const hasFields = bead !== undefined || ts !== undefined;
  const entry = hasFields && words.length === 0 ? old : asEntry(newText(words, old), old.type);
  if (entry.content === "" || entry.type === SKIP) {
    throw new Error(
      `there is no text, so nothing was changed. To retire it: hardwon forget ${old.id}`,
    );
  }
  if (lessonId(entry) === old.id) {
    if (!hasFields && !args.has("no-redact")) return print("Nothing was changed.");
    const changed = inOneChange(here, () => {
      amendLesson(here, requireLive(lookUpAgain(here, found)).lesson, { bead, ts, fields });
      return {};
    });
    print(`Changed ${old.id}.`);
    return afterWrite(here, changed);
  }
  checkEntry(entry);
  const rewording = {
    ...entry,
    old,
    fields,
    bead: bead ?? cleanBead(old),
    ts: ts ?? nowInSeconds(),
  };
  const recorded = replaceLessons(here, [rewording], settingsOf(here));
  for (const outcome of recorded.outcomes) {
    print(
      `Stored ${outcome.id} (${outcome.draft.type}).`,
      ...outcome.id === old.id ? [] : [`It replaces ${old.id}.`],
    );
    reportRedaction(outcome);
    if (outcome.draft.fields.rules) reportRules(here, outcome.id, old.id);
  }
  afterWrite(here, recorded);
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Replace a lesson's text, in $EDITOR unless it is given",
  operands: "ID [TEXT]",
  options: OPTIONS,
  examples: ["hardwon edit 3fa9c1", 'hardwon edit 3fa9c1 "Uploads stop at 16 MB"'],
  run,
};
