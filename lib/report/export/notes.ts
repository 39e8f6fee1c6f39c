import type { Lesson } from "../../lesson/lesson.ts";
import { excerpt, oneLine } from "../../support/text.ts";
import { isoDay } from "../../support/time.ts";
import { beadOf, escapeMarkdown, listByType, ruleList, title } from "../markdown.ts";

export interface Note {
  /** Without `.md`. */
  name: string;
  /** YAML lines. */
  properties: string[];
  body: string;
}

/** A bead of many lessons links each to its neighbours only. The index has them all. */
const LINKS_EACH_WAY = 10;

/** Lower-case ASCII that ends in the id, which no system reserves, folds or finds too long. */
function nameOf({ type, content, id }: Lesson): string {
  const words = `${type.slice(0, 20)} ${content.slice(0, 60)}`.normalize("NFKD").toLowerCase()
    .replace(/[\u0300-\u036f]/g, "").match(/[a-z\d]+/g) ?? [];
  return [...words.slice(0, 9), id].join("-");
}

function linkTo(lesson: Lesson): string {
  const label = excerpt(lesson.content.replace(/[\\`*[\]#|~$^<>%=]/g, " "), 80) || lesson.id;
  return `[[${nameOf(lesson)}|${label}]]`;
}

/** A JSON string is a YAML one. Obsidian would read `[[` in it as a link, and Templater `<%` as code. */
function yamlText(text: string): string {
  return JSON.stringify(oneLine(text).replace(/[<>[\]\ufffe\uffff]/g, "").toWellFormed());
}

function lessonNote(lesson: Lesson, siblings: Lesson[]): Note {
  const tags = lesson.tags.map((tag) => tag.replace(/[^\p{L}\p{N}\p{M}_/-]+/gu, "-")).filter((
    tag,
  ) => /\p{L}/u.test(tag));
  const related = siblings.length > 0
    ? `\n## From the same bead\n\n${siblings.map((other) => `- ${linkTo(other)}\n`).join("")}`
    : "";
  return {
    name: nameOf(lesson),
    properties: [
      `id: ${yamlText(lesson.id)}`,
      `type: ${yamlText(lesson.type)}`,
      `tags: [${[...new Set(tags)].map(yamlText).join(", ")}]`,
      `bead: ${yamlText(beadOf(lesson))}`,
      `date: ${lesson.ts ? isoDay(lesson.ts) : "null"}`,
    ],
    body: `${escapeMarkdown(lesson.content.trim())}${ruleList(lesson)}\n${related}`,
  };
}

/** A note for each lesson, and an index. */
export function notesFor(project: string, mark: string, lessons: Lesson[]): Note[] {
  const notes = [...Map.groupBy(lessons, beadOf)].flatMap(([bead, group]) =>
    group.map((lesson, at) => {
      const near = bead
        ? group.slice(Math.max(0, at - LINKS_EACH_WAY), at + LINKS_EACH_WAY + 1)
        : [];
      return lessonNote(lesson, near.filter((other) => other !== lesson));
    })
  );
  return [...notes, {
    name: "index",
    properties: [`project: "${mark}"`],
    body: title(project, lessons) + listByType(lessons, linkTo),
  }];
}
