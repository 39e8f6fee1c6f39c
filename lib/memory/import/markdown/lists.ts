/** Documents with many lessons: one to a bullet, or one to a heading. */

import { basename } from "node:path";
import { type Document, type Section, sectionLike } from "./document.ts";
import { itemsOf, sentences, textOfBlocks, textOfSection } from "./prose.ts";
import {
  dateOf,
  DAY,
  dayIn,
  labelled,
  NO_LONGER_HOLDS,
  part,
  type Teaching,
  whole,
  type Yield,
} from "./teaching.ts";

/** Shorter than this, a bullet is a label and no lesson. */
const SHORTEST_BYTES = 16;

const ENTRY_ID = /^\[[A-Z]{3,4}-[\w-]+\]/;

const SIDE_NOTES =
  /^(?:original prompt|key files|related|references?|see also|sources?|metadata|table of contents|contents|template|format|how to use)\b/i;

const BOOKKEEPING = /^(?:[-*] +)?\**(?:date|logged|priority|status|area|tags|source)\**:/i;

const NO_TOPIC =
  /^(?:what (?:i|we) learn|(?:project |key )?(?:lessons?|learnings?)(?: learn(?:ed|t))?$|\W*\d{4}-\d\d-\d\d\W*$)/i;

/** A heading that stands for one lesson: it has an id or a date, or bold labels below it. */
function isEntry({ heading, blocks, children }: Section): boolean {
  const lines = blocks.flatMap(({ raw }) => raw.split("\n"));
  const labels = lines.filter((line) =>
    /^(?:[-*] +)?(?:\*\*[^*]{1,24}(?:[:：]\*\*|\*\*[:：])|\p{L}{2,12}[:：] )/u.test(line)
  );
  const hasTopic = DAY.test(heading) && /\p{L}/u.test(heading);
  const items = blocks.flatMap(itemsOf);
  const isProse = blocks.length > 0 && items.length === 0 && children.length === 0;
  const isLabelled = labels.length >= 2 && (labels.length >= items.length || hasTopic) &&
    children.length === 0;
  return ENTRY_ID.test(heading) || isLabelled || isProse || (hasTopic && items.length === 0);
}

function entry(section: Section, ts: number): Teaching[] {
  const own = dayIn(section.heading, labelled(section, "(?:Logged|Date)")) || ts;
  if (NO_LONGER_HOLDS.test(labelled(section, "Status") ?? "")) return [];
  const summary = sectionLike(section, /^summary/i);
  if (summary) {
    const action = textOfSection(sectionLike(section, /^suggested/i, /^details/i));
    return [{
      ...whole("learned", sentences([textOfSection(summary), part("", action)]), own),
      isPartial: true,
    }];
  }
  const heading = section.heading.replace(ENTRY_ID, "").replace(/[[(]?\d{4}-\d\d-\d\d[\])]?/, "")
    .replace(/^[\s\d.:：|—–-]+(?=\D)|[\s:|—–-]+$/g, "");
  const blocks = section.blocks.filter(({ raw }) =>
    !raw.trim().split("\n").every((line) => BOOKKEEPING.test(line))
  );
  const text = textOfSection({ ...section, blocks });
  return text ? [whole("learned", sentences([heading, text]), own)] : [];
}

/** A bullet is read without its surroundings, so it gets the topic that it stood under. */
function bullets({ blocks }: Section, topic: string, ts: number): Teaching[] {
  return blocks.flatMap(itemsOf).flatMap(({ tokens, raw }) => {
    const text = textOfBlocks(tokens);
    if (Buffer.byteLength(text) < SHORTEST_BYTES || BOOKKEEPING.test(raw)) return [];
    const lesson = whole("learned", text, dayIn(text.slice(0, 14)) || ts);
    return [{ ...lesson, text: topic ? `${lesson.text} (${topic})` : lesson.text }];
  });
}

interface Surroundings {
  topic: string;
  ts: number;
  /** The document tells of one piece of work, in which a heading's bullets belong together. */
  isStory: boolean;
}

function hasOwnHeadlines({ blocks }: Section): boolean {
  const items = blocks.flatMap(itemsOf);
  const headed = items.filter(({ text }) => /^\*\*[^*]+ [^*]+ [^*]+\*\*/.test(text));
  return headed.length > items.length / 2;
}

function listed(section: Section, around: Surroundings, isTop = false): Teaching[] {
  const { heading, children } = section;
  if (!isTop && SIDE_NOTES.test(heading)) return [];
  const isTopic = !isTop && !NO_TOPIC.test(heading);
  const isOnePoint = around.isStory && children.length === 0 && !hasOwnHeadlines(section);
  if (isTopic && (isOnePoint || isEntry(section))) return entry(section, around.ts);
  const topic = isTopic ? heading.replace(/^\d+[.)] /, "") : around.topic;
  const ts = dayIn(heading) || around.ts;
  return [
    ...bullets(section, topic, ts),
    ...children.flatMap((child) => listed(child, { ...around, topic, ts })),
  ];
}

export function lessonsFile(document: Document, path: string): Yield {
  const learned = sectionLike(document.body, /^what (?:i|we) learn/i);
  const topic = learned ? document.title.replace(/\W* learnings?$/i, "") : "";
  const isStory = learned !== undefined || DAY.test(basename(path));
  const found = listed(
    learned ?? document.body,
    { topic, ts: dateOf(document, path), isStory },
    true,
  );
  const prose = textOfSection(learned ?? document.body);
  if (found.length > 0 || !prose) return found;
  return [whole("learned", sentences([document.title, prose]), dateOf(document, path))];
}
