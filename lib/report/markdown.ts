import { isBeadId } from "../lesson/bead_id.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { LESSON_TYPES } from "../lesson/prefixes.ts";
import { oneLine, plural, printable } from "../support/text.ts";
import { isoDay } from "../support/time.ts";

/** An address or a mention, which only a code span keeps from becoming a link. */
const LINKABLE =
  /((?:\b(?:https?|ftp):\/\/|\bwww\.)[\w./?#&=%~+:@,;-]*[\w/=]|[\w.+-]*@\w(?:[\w./-]*\w)?)/i;
/** Markdown takes indented lines after a blank one for code, and shows any escape in them. */
const INDENTED_CODE = /(?<=\n[ \t]*\n)((?:(?: {4}| {0,3}\t).*(?:\n|$))+)/;

function escaped(text: string): string {
  return text
    .replace(
      /[\\`*[\]#|~$^]|(?<![\p{L}\p{N}\p{M}])_|_(?![\p{L}\p{N}])|(?<=[%=])[%=]|(?<=:):/gu,
      "\\$&",
    )
    .replace(/^([ \t]*)(=|-(?=[- \t]*$))/gm, "$1\\$2")
    .replace(/&(?=\\?#?\w+;)/g, "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function prose(text: string): string {
  return text.split(LINKABLE).map((part, at) => at % 2 ? `\`${part}\`` : escaped(part)).join("");
}

/** Plugins run `<%` and a leading `=` or `$=` even in code, so such lines are indented prose. */
function code(lines: string): string {
  if (!/<%|^\s*\$?=|`{3}|~{3}/m.test(lines)) return ["```", lines.trimEnd(), "```", ""].join("\n");
  return prose(lines).replace(/^[ \t]+/gm, (indent) => "\u00a0".repeat(indent.length));
}

/**
 * Text that Markdown and Obsidian show as it is: no HTML, link, embed, tag, comment or maths. Code
 * spans go too, because plugins such as Dataview run them.
 */
export function escapeMarkdown(text: string): string {
  return printable(text).split(INDENTED_CODE).map((part, at) => at % 2 ? code(part) : prose(part))
    .join("");
}

/** The lesson's bead, unless Lavra's capture left shell text there. */
export function beadOf({ bead }: Lesson): string {
  return isBeadId(bead) ? bead : "";
}

/** A heading for each type and a list item for each lesson, newest first. */
export function listByType(lessons: Lesson[], item: (lesson: Lesson) => string): string {
  const byType = Map.groupBy(lessons.toReversed().sort((a, b) => b.ts - a.ts), ({ type }) => type);
  return [...new Set([...LESSON_TYPES, ...byType.keys()])].flatMap((type) => {
    const items = byType.get(type)?.map((lesson) => `- ${item(lesson)}\n`);
    return items ? `\n## ${escapeMarkdown(oneLine(type).toUpperCase())}\n\n${items.join("")}` : [];
  }).join("");
}

export function title(project: string, lessons: Lesson[]): string {
  return `# Lessons of ${escapeMarkdown(oneLine(project))}\n\n${
    plural(lessons.length, "lesson")
  }.\n`;
}

export function ruleList({ ruleTexts = [] }: Lesson): string {
  return ruleTexts.map((text) => `\n- Rule: ${escapeMarkdown(text)}`).join("");
}

/** All lessons as one document, for a pull request or a wiki. */
export function digest(project: string, lessons: Lesson[]): string {
  return title(project, lessons) + listByType(lessons, (lesson) => {
    const notes = [
      escapeMarkdown(beadOf(lesson)),
      lesson.ts && isoDay(lesson.ts),
      `\`${lesson.id}\``,
    ]
      .filter(Boolean);
    return `${escapeMarkdown(lesson.content.trim())} (${notes.join(", ")})${ruleList(lesson)}`
      .replace(
        /\n(?=.)/g,
        "\n  ",
      );
  });
}
