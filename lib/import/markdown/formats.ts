/** What a document has to teach. Only a known format chooses among its sections. */
import { basename } from "node:path";
import { asString, stringsIn } from "../../support/json.ts";
import { dirname } from "../../support/paths.ts";
import { excerpt } from "../../support/text.ts";
import { toSeconds } from "../../support/time.ts";
import { allSections, type Document, type Section, sectionLike, spansBelow } from "./document.ts";
import { findParts, NO_TOPIC, type Parts, plainHeading } from "./parts.ts";
import { DAY, type Passage, passagesIn, withoutMarker } from "./passages.ts";
import { fieldIn, isAccepted, isWithdrawn, statusOf } from "./status.ts";

export interface Excerpt extends Passage {
  type: string;
  /** Unix seconds, or 0 where the document does not say. */
  ts: number;
  /** The document has more about it. */
  isPartial?: boolean;
}

export interface Excerpts {
  excerpts: Excerpt[];
  /** For each part that was left out, what it is. */
  leftOut: string[];
}

/** A chosen section is cut at the first block that ends past this. */
const PART_LENGTH = 500;

function nothing(why: string): Excerpts {
  return { excerpts: [], leftOut: [why] };
}

function dayIn(...texts: unknown[]): number {
  return toSeconds(texts.flatMap((text) => DAY.exec(asString(text)) ?? [])[0]);
}

function dateOf({ fields, body }: Document, path: string): number {
  return dayIn(fields.date, fields.created_date, fieldIn(body, /^date$/i), basename(path));
}

/** A section's heading and its first blocks. It never ends on what only announces the next one. */
function startOfSection(section: Section): string[] {
  const spans = [section.headingLine, ...spansBelow(section)].filter(Boolean);
  const announces = (span: string): boolean => /^#|[:：]\W*$/.test(span) && !span.endsWith("```");
  const end = spans.findIndex((span, at) =>
    spans.slice(0, at + 1).join().length > PART_LENGTH && !announces(span)
  );
  return end < 0 ? spans : spans.slice(0, end + 1);
}

/** One lesson of a title and some sections. Without any that is known, it takes the first ones. */
function summary(
  document: Document,
  path: string,
  type: string,
  chosen: (Section | undefined)[],
  lead: string[] = [],
): Excerpts {
  const { body, title } = document;
  const known = chosen.filter((section) => section !== undefined);
  const own = known.filter((section) =>
    !known.some((other) => other !== section && allSections(other).includes(section))
  );
  const sections = own.length > 0
    ? [...new Set(own)]
    : [{ ...body, headingLine: "", children: [] }, ...body.children.slice(0, 4)];
  const spans = sections.flatMap(startOfSection);
  const isPartial = spans.length < spansBelow(body).length;
  const excerptOfDocument = {
    type,
    context: title ? [title] : [],
    text: [...lead, ...spans].join("\n"),
    ts: dateOf(document, path),
    isPartial,
  };
  return { excerpts: [excerptOfDocument], leftOut: [] };
}

function decision(document: Document, path: string): Excerpts {
  const status = statusOf(document);
  if (status && !isAccepted(status)) {
    return nothing(`decision whose status is "${excerpt(status, 40)}"`);
  }
  const outcome = sectionLike(
    document.body,
    /^decision(?: outcome)?$/i,
    /^(?:the )?decisions?\b(?! driver)/i,
    /^outcome/i,
  );
  return summary(document, path, "decision", [outcome]);
}

function solution(document: Document, path: string): Excerpts {
  const { fields, body } = document;

  const symptoms = stringsIn(fields.symptoms);
  const problem = symptoms.length > 0
    ? undefined
    : sectionLike(body, /^symptom/i, /^(?:the )?problem|^what happened/i);
  const outcome = sectionLike(
    body,
    /^(?:the )?(?:solution|fix|resolution)/i,
    /^guidance|what to do|^(?:the )?rule|recommend/i,
    /^prevention|^decision|^summary|lesson/i,
  );
  const chosen = outcome ? [problem, sectionLike(body, /cause|^why it happened/i), outcome] : [];
  return summary(
    document,
    path,
    symptoms.length > 0 || problem ? "learned" : "pattern",
    chosen,
    symptoms,
  );
}

/** One of Claude Code's private notes. */
function note(document: Document, path: string): Excerpts {
  const type = asString(document.fields.type).toLowerCase();
  if (type === "user") return nothing("note about the user");
  const description = asString(document.fields.description);
  const text = [document.body.heading, ...spansBelow(document.body)].filter(Boolean).join("\n");
  const context = description && !text.includes(description) ? [description] : [];
  return {
    excerpts: [{
      type: type === "feedback" ? "learned" : "fact",
      context,
      text,
      ts: dateOf(document, path),
    }],
    leftOut: [],
  };
}

const ENTRY_ID = /^\[[A-Z]{3,4}-\d{8}-\w+\]/;
const BOOKKEEPING = /^\*\*(?:logged|priority|status|area)\*\*:/i;

/** A `.learnings` log, with a `## [LRN-date-n]` section for each lesson. */
function log({ body }: Document, ts: number, parts: Parts): Excerpts {
  const { entries = [], others = [] } = Object.groupBy(
    body.children,
    ({ heading }) => ENTRY_ID.test(heading) ? "entries" : "others",
  );
  const rest = listed({ ...body, blocks: [], children: others }, ts, parts);
  const leftOut = [...rest.leftOut, ...body.blocks.map(() => "introduction of a log")];
  const excerpts = entries.flatMap((entry): Excerpt[] => {
    const status = fieldIn(entry, /^status$/i) ?? "";
    if (isWithdrawn(status)) {
      leftOut.push(`entry whose status is "${excerpt(status, 40)}"`);
      return [];
    }
    const blocks = entry.blocks.filter(({ text }) => !BOOKKEEPING.test(text));
    const children = entry.children.filter(({ heading }) => !/^metadata$/i.test(heading));
    const text = spansBelow({ ...entry, blocks, children }).join("\n").replace(
      /^### Summary\n/,
      "",
    );
    return [{
      type: "learned",
      context: [],
      text: text || entry.heading,
      ts: dayIn(fieldIn(entry, /^logged$/i)) || ts,
      isPartial: true,
    }];
  });
  return { excerpts: [...excerpts, ...rest.excerpts], leftOut };
}

const ONLY_LINKS = /^(?:\s*(?:[-*+]|\d+\.)?\s*(?:!?\[.*\]\([^()\s]*\)|@\S+|https?:\/\/\S+))+$/;

function listed(section: Section, ts: number, parts: Parts, title: string[] = []): Excerpts {
  const { links = [], lessons = [] } = Object.groupBy(
    passagesIn(section, parts, title),
    ({ text }) =>
      text.split("\n").every((line) => ONLY_LINKS.test(line)) || !/[\p{L}\p{N}]/u.test(text)
        ? "links"
        : "lessons",
  );
  const excerpts = lessons.map(({ context, text }) => {
    const telling = context.filter((line) => !NO_TOPIC.test(line));
    const isLoneItem = telling.length === 0 && !/\n(?:[-*+]|\d+[.)]) /.test(text);
    const day = dayIn(text.slice(0, 20), ...context.toReversed());
    return {
      type: "learned",
      context: telling,
      text: isLoneItem ? withoutMarker(text) : text,
      ts: day || ts,
    };
  });
  return { excerpts, leftOut: links.map(() => "link or reference alone") };
}

/** Any other document. Of one that tells what a task taught, just that part. */
function lessonsFile(document: Document, path: string, parts: Parts): Excerpts {
  const { body, title } = document;
  const ts = dateOf(document, path);
  if (body.children.some(({ heading }) => ENTRY_ID.test(heading))) return log(document, ts, parts);
  const learned = /(?:^|\/)\.learnings\//.test(path)
    ? sectionLike(body, /^what (?:i|we) learn/i)
    : undefined;
  if (!learned) return listed(body, ts, parts, body.heading || !title ? [] : [title]);
  const { excerpts, leftOut } = listed(learned, ts, parts, title ? [title] : []);
  const others = body.children.filter((section) => !allSections(section).includes(learned));
  return {
    excerpts,
    leftOut: [...leftOut, ...others.map(() => 'section beside "What I Learned"')],
  };
}

const INDEX_NAME = /^(?:readme|index|memory|toc|_index)\.md$/i;
const INSTRUCTIONS_NAME = /^(?:claude|agents|gemini)\.md$/i;
const TEMPLATE_NAME = /^(?:\d*[-_.]?|\w+[-_.])template\.md$/i;

export function isNote({ fields }: Document): boolean {
  return /^(?:user|feedback|project|reference)$/i.test(asString(fields.type));
}

export function isOwnExport({ fields, title, body }: Document): boolean {
  return "hardwon" in fields ||
    (title.startsWith("Lessons of ") && /^\d+ lessons?\.$/.test(body.blocks[0]?.text ?? ""));
}

/** `parts` are those of the documents around it too. */
export function excerptsIn(
  document: Document,
  path: string,
  parts = findParts([document]),
): Excerpts {
  const { fields, body } = document;
  const name = basename(path);
  if (INDEX_NAME.test(name)) return nothing("index");
  if (INSTRUCTIONS_NAME.test(name)) {
    return nothing("file that agents load already. Take a part of it with --section");
  }
  if (TEMPLATE_NAME.test(name) || /^\W*(?:ADR\W*)?[{[<][^\]]*[}\]>]\W*$/.test(document.title)) {
    return nothing("template");
  }
  if (name.startsWith("hookify.") || (fields.event && (fields.pattern || fields.conditions))) {
    return nothing(
      "hookify rule, whose regular expression no rule here takes. Write it with hardwon add --on-command",
    );
  }
  const isInFolder = (names: RegExp): boolean =>
    dirname(path).split("/").some((folder) => names.test(folder));
  const isAmongDecisions = isInFolder(/^(?:adrs?|decisions)$/i);
  if (isWithdrawn(asString(fields.status)) && !isAmongDecisions) {
    return nothing(`document whose status is "${excerpt(asString(fields.status), 40)}"`);
  }
  if (isNote(document)) return note(document, path);
  const hasDecision = sectionLike(body, /^decision(?: outcome)?$/i) &&
    sectionLike(body, /^context/i) && !fields.problem_type &&
    allSections(body).filter(({ heading }) => /^decision$/i.test(heading)).length <= 1;
  if (isAmongDecisions || hasDecision) return decision(document, path);
  const isSolution = fields.problem_type || fields.symptoms || isInFolder(/^solutions$/i);
  return isSolution ? solution(document, path) : lessonsFile(document, path, parts);
}

const NAMED_HEADINGS = 15;

/** The lessons of the sections with this heading, whatever kind of document it is. */
export function excerptsUnder({ body }: Document, heading: string, parts: Parts): Excerpts {
  const all = allSections(body).filter(({ heading }) => heading !== "");
  const named = all.filter((section) => plainHeading(section.heading) === plainHeading(heading));
  if (named.length === 0) {
    const known = all.slice(0, NAMED_HEADINGS).map(({ heading }) => `"${excerpt(heading, 40)}"`)
      .join(", ");
    throw new Error(
      `no heading is "${heading}". ${known ? `Give one such as ${known}` : "It has none"}`,
    );
  }
  const readings = named.map((section) => {
    const above = all.filter((other) => other !== section && allSections(other).includes(section));
    return listed(section, 0, parts, above.map(({ heading }) => heading));
  });
  return {
    excerpts: readings.flatMap(({ excerpts }) => excerpts),
    leftOut: readings.flatMap(({ leftOut }) => leftOut),
  };
}
