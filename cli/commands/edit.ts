import { lessonId } from "../../lib/lesson/identity.ts";
import type { Lesson } from "../../lib/lesson/lesson.ts";
import { asEntry, LESSON_TYPES, SKIP } from "../../lib/lesson/prefixes.ts";
import { cleanBead } from "../../lib/lesson/residue.ts";
import { amendLesson } from "../../lib/memory/amend.ts";
import { lookUpLive } from "../../lib/memory/look_up.ts";
import { replaceLessons } from "../../lib/memory/replace.ts";
import { nowInSeconds, toSeconds } from "../../lib/support/time.ts";
import { afterWrite } from "../after_write.ts";
import { Arguments, type Command, UsageError } from "../command.ts";
import { chosenEditor, edited } from "../editor.ts";
import { checkEntry, givenBead, MAX_INPUT_BYTES } from "../entry_options.ts";
import { print, textFrom, warn } from "../terminal.ts";
import { settingsOf, workspaceWithStore } from "../workspace.ts";

function givenDate(args: Arguments): number | undefined {
  const date = args.text("date");
  if (date === undefined) return undefined;
  const seconds = toSeconds(date);
  if (seconds === 0) throw new UsageError(`--date takes YYYY-MM-DD, not "${date}".`);
  return seconds;
}

function newText(words: string[], { type, content }: Lesson): string {
  const editor = words.length === 0 && chosenEditor();
  if (!editor) return textFrom(words, MAX_INPUT_BYTES);
  return edited(
    editor,
    LESSON_TYPES.includes(type) ? `${type.toUpperCase()}: ${content}` : content,
  );
}

async function run(args: Arguments): Promise<void> {
  const [prefix = "", ...words] = args.someOperands("id");
  const bead = givenBead(args);
  const ts = givenDate(args);
  const here = await workspaceWithStore();
  const { lesson: old } = await lookUpLive(here, prefix);
  const hasFields = bead !== undefined || ts !== undefined;
  const entry = hasFields && words.length === 0 ? old : asEntry(newText(words, old), old.type);
  if (entry.content === "" || entry.type === SKIP) {
    throw new Error(
      `there is no text, so nothing was changed. To retire it: hardwon forget ${old.id}`,
    );
  }
  if (lessonId(entry) === old.id) {
    if (!hasFields) return print("Nothing was changed.");
    amendLesson(here, old, { bead, ts });
    print(`Changed ${old.id}.`);
    return await afterWrite(here);
  }
  checkEntry(entry);
  const rewording = { ...entry, old, bead: bead ?? cleanBead(old), ts: ts ?? nowInSeconds() };
  const recorded = await replaceLessons(here, [rewording], await settingsOf(here));
  for (const { id, draft } of recorded.outcomes) {
    print(`Stored ${id} (${draft.type}).`, `It replaces ${old.id}.`);
    if (draft.redacted) print("A secret in it was replaced by [REDACTED].");
  }
  if (recorded.leftover) warn(recorded.leftover);
  await afterWrite(here, recorded);
}

export const command: Command = {
  summary: "Replace a lesson's text, in $EDITOR unless it is given. Its bead and rules stay",
  operands: "ID [TEXT]",
  options: {
    bead: { value: "ID", help: "Change its bead" },
    date: { value: "DAY", help: "Change its date" },
  },
  examples: ["hardwon edit 3fa9c1", 'hardwon edit 3fa9c1 "Uploads stop at 16 MB"'],
  run,
};
