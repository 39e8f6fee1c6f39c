/** What each kind of document has to teach. */

import { basename, dirname } from "node:path";
import { asString, stringsIn } from "../../../support/json.ts";
import { type Document, sectionLike, tidyText } from "./document.ts";
import { lessonsFile } from "./lists.ts";
import { firstSentences, sentences, textOfBlocks, textOfSection } from "./prose.ts";
import {
  dateOf,
  DAY,
  labelled,
  NO_LONGER_HOLDS,
  part,
  PART_LENGTH,
  whole,
  type Yield,
} from "./teaching.ts";

function decision(document: Document, path: string): Yield {
  const { fields, title, body } = document;
  const status = asString(fields.status) ||
    (labelled(body, "Status") ?? textOfSection(sectionLike(body, /^status$/i)));
  if (NO_LONGER_HOLDS.test(status) || /superseded by/i.test(status)) {
    return { why: "decision that does not hold" };
  }
  const outcome = sectionLike(
    body,
    /^decision(?: outcome)?$/i,
    /^(?:the )?decisions?\b(?! driver)/i,
    /^outcome/i,
  );
  if (!outcome) return { why: "record without a decision" };
  const choice = textOfBlocks(outcome.blocks) || textOfSection(outcome);
  const name = title.replace(/^(?:ADR[- ]?)?\d+ *[.:–-]? +/i, "");
  const text = sentences([name, firstSentences(choice, 2 * PART_LENGTH)]);
  return [{ type: "decision", text, ts: dateOf(document, path), isPartial: true }];
}

function solution(document: Document, path: string): Yield {
  const { fields, title, body } = document;
  if (NO_LONGER_HOLDS.test(asString(fields.status))) return { why: "solution that does not hold" };
  const listed = stringsIn(fields.symptoms).map(tidyText).join("; ");
  const symptoms = listed ||
    textOfSection(sectionLike(body, /^symptom/i, /^(?:the )?problem|^what happened/i));
  const cause = sectionLike(body, /cause|^why it happened/i);
  const outcome = sectionLike(
    body,
    /^(?:the )?(?:solution|fix|resolution)/i,
    /^guidance|what to do|^(?:the )?rule|recommend/i,
    /^prevention|^decision|^summary|lesson/i,
  );
  const advice = textOfSection(outcome ?? { ...body, children: body.children.slice(0, 1) });
  const text = sentences([
    title || basename(path, ".md").replace(DAY, "").replace(/[-_]+/g, " ").trim(),
    part("Symptoms: ", symptoms),
    part("Cause: ", textOfSection(cause)),
    symptoms ? part("Fix: ", advice) : firstSentences(advice, 2 * PART_LENGTH),
  ]);
  return [{
    type: symptoms ? "learned" : "pattern",
    text,
    ts: dateOf(document, path),
    isPartial: true,
  }];
}

function note(document: Document, path: string): Yield {
  const { fields, body } = document;
  const type = asString(fields.type).toLowerCase();
  if (type === "user") return { why: "note about the user" };
  const summary = tidyText(asString(fields.description));
  const details = textOfSection(body).replace(/\[\[([^\]]*)\]\]/g, "$1");
  const text = details.startsWith(summary) ? details : sentences([summary, details]);
  return [whole(type === "feedback" ? "learned" : "fact", text, dateOf(document, path))];
}

const INDEX_NAME = /^(?:readme|index|memory|toc|_index|claude|agents)\.md$/i;
const TEMPLATE_NAME = /(?:^|[-_.])template\.md$|^_?template/i;

export function teachingsIn(document: Document, path: string): Yield {
  const { fields, body, title } = document;
  if (INDEX_NAME.test(basename(path))) return { why: "index" };
  const isForm = /^\W*(?:ADR\W*)?[{[<]/.test(title) ||
    (TEMPLATE_NAME.test(basename(path)) && !/^\d+-\w+-/.test(basename(path)));
  if (isForm) return { why: "template" };
  if (/^(?:user|feedback|project|reference)$/i.test(asString(fields.type))) {
    return note(document, path);
  }
  const isInFolder = (names: RegExp): boolean =>
    dirname(path).split("/").some((folder) => names.test(folder));
  if (
    isInFolder(/^(?:adrs?|decisions)$/i) ||
    (sectionLike(body, /^decision(?: outcome)?$/i) && sectionLike(body, /^context/i) &&
      !fields.problem_type)
  ) {
    return decision(document, path);
  }
  const isSolution = fields.problem_type || fields.symptoms || isInFolder(/^solutions$/i);
  return isSolution ? solution(document, path) : lessonsFile(document, path);
}
