import { isBeadId } from "../lesson/bead_id.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { outOfDateNote } from "../lesson/mentions.ts";
import { lessonStart, shownText } from "../lesson/shown.ts";
import type { Match } from "../search/rank/choose.ts";
import { hardwonCommand } from "../support/programs.ts";
import { excerpt, shorten } from "../support/text.ts";
import { age, nowInSeconds } from "../support/time.ts";
import type { HookContext } from "./hook.ts";
import { untrusted } from "./untrusted.ts";

function listItem({ lesson, deleted }: Match, text: string): string {
  const notes = [
    `id ${lesson.id}`,
    ...lesson.isPersonal ? ["personal"] : [],
    ...lesson.isUnshared ? ["unshared"] : [],
    ...isBeadId(lesson.bead) ? [`bead ${lesson.bead}`] : [],
    age(lesson.ts, nowInSeconds()),
    ...deleted ? [outOfDateNote(deleted)] : [],
  ];
  return `- [${excerpt(lesson.type, 20).toUpperCase()}] ${text} (${notes.join(", ")})`;
}

/** Without blank lines, and with later lines indented, so that none reads as another lesson. */
function asItem(text: string): string {
  return text.trim().replace(/[ \t]*(?:\n[ \t]*)*\n/g, "\n  ");
}

/** The text's start, and the part with the word that found it where a plain cut would lose that. */
export function shortened(text: string, length: number, word = ""): string {
  const at = text.toLowerCase().indexOf(word.toLowerCase());
  if (text.length <= length || at + word.length < length) return shorten(text, length);
  const opening = shorten(text, Math.floor(length / 3));
  const budget = length - opening.length - 1;
  const start = text.lastIndexOf(" ", at - Math.floor(budget / 3)) + 1;
  const from = at - start < budget / 2 ? start : at;
  return `${opening} ${shorten(text.slice(from), budget)}`;
}

/** The lessons in a wrapper, a line each. */
export function renderLessons(lessons: Match[], length: number, caption?: string): string {
  const texts = lessons.map(({ lesson }) => asItem(shownText(lesson)));
  const lines = lessons.map((found, at) =>
    listItem(found, shortened(texts[at] ?? "", length, found.focus))
  );
  const hardwon = texts.some((text) => text.length > length) && hardwonCommand();
  const pointer = hardwon ? `\nFor a shortened lesson in full, run: ${hardwon} show <id>` : "";
  return untrusted(lines.join("\n"), caption) + pointer;
}

/** One short line that tells the user which lesson acted. */
export function lessonLine(action: string, [first, ...others]: Lesson[]): string | undefined {
  const more = others.length > 0 ? `, and ${others.length} more` : "";
  return first && `hardwon ${action}: ${lessonStart(first)} (${first.id.slice(0, 6)}${more})`;
}

export function lessonNotice(
  { settings }: HookContext,
  action: string,
  lessons: Lesson[],
): string | undefined {
  return settings.showNotices ? lessonLine(action, lessons) : undefined;
}

/** Names where these lessons come from, for the heading above them. */
export function sourceOf(lessons: Lesson[]): string {
  const personal = lessons.filter(({ isPersonal }) => isPersonal).length;
  if (personal === 0) return "Lessons from this project";
  return personal === lessons.length
    ? "The user's personal lessons"
    : "Lessons from this project, and the user's personal ones,";
}
