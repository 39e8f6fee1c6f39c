/** Headings and labels that come again and again in one order are the parts of one lesson, in any language. */

import { oneLine } from "../../support/text.ts";
import { allSections, type Block, type Document, type Section } from "./document.ts";

export interface Part {
  label: string;
  /** It belongs to whatever stands before it, as a fix does. Else it may open a lesson. */
  answers: boolean;
}

/** What repeats through a set of documents. */
export interface Parts {
  byLabel: Map<string, Part & { isInMostDocuments: boolean }>;
  /** The bodies of those that are one lesson like the rest, though under other headings. */
  alike: Set<Section>;
}

const LABEL = /^[^\p{L}\p{N}\n]{0,8}(\p{L}[\p{L}\p{M}'’/ -]{0,24}?)[*_ ]{0,3}[:：](?!\/|\w)/u;

/** A heading that says no more than that lessons follow, or when they were learned. */
export const NO_TOPIC =
  /^\W*(?:what (?:i|we) learn(?:ed|t)|(?:project |key )?(?:lessons?|learnings?)(?: learn(?:ed|t))?(?:\.md)?|\d{4}-\d\d-\d\d)\W*$/i;

/** A heading as a person would type it: in any case, and without its marks. */
export function plainHeading(heading: string): string {
  return oneLine(
    heading.toLowerCase().replace(/[*_`]/g, "").replace(/^[^\p{L}\p{N}]+|[\s:#]+$/gu, ""),
  );
}

/** The few words before a line's first colon. */
export function labelOf(line: string): string {
  return plainHeading(LABEL.exec(line)?.[1] ?? "");
}

/** One use of a heading or a label. */
interface Use {
  label: string;
  /** How many items it has, where nothing but a list stands below it. */
  items?: number;
}

export function itemCount([first, ...others]: Block[]): number | undefined {
  return first?.type === "list" && others.length === 0 ? first.children.length : undefined;
}

function labelsIn(blocks: Block[]): Use[] {
  return blocks.flatMap(({ type, text, children }, at): Use[] => {
    if (type === "list") return children.map((item) => ({ label: labelOf(item.text) }));
    const items = /[:：]\W*$/.test(text) ? itemCount(blocks.slice(at + 1, at + 2)) : undefined;
    return type === "paragraph"
      ? text.split("\n").map((line) => ({ label: labelOf(line), items }))
      : [];
  });
}

function headingsIn({ children }: Section): Use[] {
  return children.map((child) => ({
    label: plainHeading(child.heading),
    items: child.children.length === 0 ? itemCount(child.blocks) : undefined,
  }));
}

/** A run ends where one of its labels comes again. */
function runsOf(uses: Use[]): Use[][] {
  const runs: Use[][] = [];
  const seen = new Set<string>();
  for (const use of uses.filter(({ label }) => label !== "" && !NO_TOPIC.test(label))) {
    if (runs.length === 0 || seen.has(use.label)) {
      runs.push([]);
      seen.clear();
    }
    runs.at(-1)?.push(use);
    seen.add(use.label);
  }
  return runs;
}

/** A lesson has no more parts than this, and a longer run would make the pairs many. */
const MAX_PARTS = 16;

/** How often each label stood before each other one in a run. */
function countPairs(runs: Use[][]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const run of runs.map((run) => run.slice(0, MAX_PARTS))) {
    for (const [at, { label }] of run.entries()) {
      for (const later of run.slice(at + 1)) {
        const pair = `${label}\n${later.label}`;
        counts.set(pair, (counts.get(pair) ?? 0) + 1);
      }
    }
  }
  return counts;
}

/** The share of a label's uses that may go against its usual order. */
const IRREGULAR = 0.2;

function partsByLabel(documents: Document[]): Parts["byLabel"] {
  const runsByDocument = documents.map(({ body }) =>
    allSections(body).flatMap((
      section,
    ) => [...runsOf(labelsIn(section.blocks)), ...runsOf(headingsIn(section))])
  );
  const runs = runsByDocument.flat();
  const usesOf = Map.groupBy(runs.flat(), ({ label }) => label);
  const openings = Map.groupBy(runs, ([first]) => first?.label);
  const documentsWith = Map.groupBy(
    runsByDocument.flatMap((own) => [...new Set(own.flat().map(({ label }) => label))]),
    String,
  );
  const pairs = countPairs(runs);

  const parts: Parts["byLabel"] = new Map();
  const add = (label: string, answers: boolean): void => {
    const isInMostDocuments =
      (documentsWith.get(label)?.length ?? 0) >= Math.max(3, documents.length / 2);
    parts.set(label, {
      label,
      answers: answers || parts.get(label)?.answers === true,
      isInMostDocuments,
    });
  };
  for (const [pair, count] of pairs) {
    const [first = "", later = ""] = pair.split("\n");
    const laterUses = usesOf.get(later) ?? [];
    const isRegular = count >= 2 && (pairs.get(`${later}\n${first}`) ?? 0) <= IRREGULAR * count &&
      (openings.get(later)?.length ?? 0) <= IRREGULAR * laterUses.length;
    if (!isRegular) continue;
    // "Backend" and "Frontend" over plain lists are topics, however often they come.
    const uses = [...usesOf.get(first) ?? [], ...laterUses];
    if (uses.every(({ items }) => items) && uses.some(({ items = 0 }) => items > 1)) continue;
    add(first, false);
    add(later, true);
  }
  return parts;
}

/** Where nearly every document is one lesson, so is another with headings and the same front matter. */
function alikeBodies(documents: Document[], parts: Parts): Section[] {
  const single = documents.filter(({ body }) => isOneLesson(body, parts));
  if (single.length < (1 - IRREGULAR) * documents.length) return [];
  const shared = Object.keys(single[0]?.fields ?? {})
    .filter((name) => single.every(({ fields }) => name in fields));
  return documents.filter(({ fields, body }) =>
    shared.length > 0 && shared.every((name) => name in fields) && body.children.length > 1
  ).map(({ body }) => body);
}

export function findParts(documents: Document[]): Parts {
  const byLabel = partsByLabel(documents);
  return { byLabel, alike: new Set(alikeBodies(documents, { byLabel, alike: new Set() })) };
}

/** For a document with a single lesson, in which nothing repeats. */
const OPENS =
  "problem|(?:known )?issue|symptoms?|error|mistake|context|what happened|what went wrong|wrong|bad|incorrect|before|anti-pattern|问题|❌|✗|🚫";
const ANSWERS =
  "(?:root )?cause|why|reason|fix|solution|resolution|workaround|rule|lesson|prevention|result|impact|correct|right|good|after|instead|原因|修复|解决|✅|✓|✔";
const KNOWN_PART = new RegExp(
  `^[^\\p{L}\\p{N}❌✗🚫✅✓✔]{0,8}(?:the )?(?:(${OPENS})|(${ANSWERS}))(?:(?<!\\p{L})|(?: \\([^)]*\\))?[*_ ]*(?:[:：\\n]|$))`,
  "iu",
);

export function knownPart(text: string): Part | undefined {
  const [, opens, answers] = KNOWN_PART.exec(text) ?? [];
  const label = opens ?? answers;
  return label ? { label: label.toLowerCase(), answers: Boolean(answers) } : undefined;
}

/** Whether a section with all below it is one lesson, whose headings are its parts. */
export function isOneLesson(section: Section, parts: Parts): boolean {
  if (parts.alike.has(section)) return true;
  const { children } = section;
  const own = children.flatMap(({ heading }) => parts.byLabel.get(plainHeading(heading)) ?? []);
  const listsLessons = children.some(({ heading, blocks }) =>
    NO_TOPIC.test(heading) && (itemCount(blocks) ?? 0) > 1
  );
  const holdsOthers = children.filter((child) => isOneLesson(child, parts)).length > own.length / 2;
  if (own.length < 2 || new Set(own).size < own.length || listsLessons || holdsOthers) return false;
  return 2 * own.length >= children.length ||
    own.filter(({ isInMostDocuments }) => isInMostDocuments).length >= 2;
}
