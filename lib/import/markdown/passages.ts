/** Cuts a section into lessons: one for each top-level item, each row, and each section's prose. */

import { sum } from "../../support/lists.ts";
import { type Block, type Section, spansBelow } from "./document.ts";
import {
  isOneLesson,
  itemCount,
  knownPart,
  labelOf,
  NO_TOPIC,
  type Part,
  type Parts,
  plainHeading,
} from "./parts.ts";

/** A lesson's own text, and the headings and lead-in that give it its meaning. */
export interface Passage {
  context: string[];
  text: string;
}

export const DAY = /\d{4}-\d\d-\d\d/;
const MARKER = /^(?:[-*+]|\d+[.)])\s+(?:\[[ x]\]\s+)?/i;
/** Prose is cut at the first paragraph past this. */
const LONGEST_PROSE = 1500;
/** Of a longer paragraph before a list, only the last sentence leads in. */
const LONGEST_LEAD_IN = 300;

export function withoutMarker(text: string): string {
  return text.replace(MARKER, "");
}

export function wordCount(text: string): number {
  // A script without spaces has about two characters a word.
  return text.match(/[\u3040-\u9fff]{1,2}|[^\s\u3040-\u9fff]*[\p{L}\p{N}][^\s\u3040-\u9fff]*/gu)
    ?.length ?? 0;
}

interface Piece extends Passage {
  /** Prose goes on in the next paragraph, and an item does not. Code goes with whatever precedes it. */
  kind: "prose" | "headline" | "item" | "code";
  /** Its label, where it is a part of a lesson. */
  part?: Part;
}

function partOf(text: string, parts: Parts): Part | undefined {
  return parts.byLabel.get(labelOf(withoutMarker(text))) ?? knownPart(withoutMarker(text));
}

function isListing(block: Block | undefined): boolean {
  return block?.type === "list" || block?.type === "table";
}

/** Names, and steps that a sentence introduces, mean something only together. */
function isOnePoint({ type, children, isOrdered }: Block, hasLeadIn: boolean): boolean {
  const areNames = type === "list" &&
    children.every(({ text }) => wordCount(withoutMarker(text)) <= 2);
  return areNames ||
    Boolean(
      isOrdered && hasLeadIn && !children.some(({ text }) => withoutMarker(text).startsWith("**")),
    );
}

function itemsOf(listing: Block, context: string[], hasLeadIn: boolean, parts: Parts): Piece[] {
  const [header, ...rows] = listing.children;
  if (listing.type === "table" && header && rows.length > 0) {
    return rows.map(({ text }) => ({ kind: "item", context: [...context, header.text], text }));
  }
  if (listing.type === "table" || isOnePoint(listing, hasLeadIn)) {
    return [{ kind: "item", context, text: listing.text }];
  }
  return listing.children.map(({ text }) => ({
    kind: "item",
    context,
    text,
    part: partOf(text, parts),
  }));
}

/** Where a section opens with a part, each bold label in it is a part, also one that comes only once. */
function withOwnLabels(blocks: Block[], parts: Parts): Parts {
  const [first] = blocks;
  if (first?.type !== "paragraph" || !partOf(first.text, parts)) return parts;
  const labels = blocks.filter(({ text }) => text.startsWith("**") && !partOf(text, parts))
    .map(({ text }) => labelOf(text)).filter((label) => label !== "" && !NO_TOPIC.test(label));
  if (labels.length === 0) return parts;
  const byLabel = new Map(parts.byLabel);
  for (const label of labels) {
    byLabel.set(label, { label, answers: true, isInMostDocuments: false });
  }
  return { ...parts, byLabel };
}

function piecesOf(blocks: Block[], context: string[], parts: Parts): Piece[] {
  const leadInAt = (at: number): string | undefined => {
    const { type, text = "" } = blocks[at] ?? {};
    if (type !== "paragraph" || !isListing(blocks[at + 1]) || partOf(text, parts)) return undefined;
    return text.length <= LONGEST_LEAD_IN
      ? text
      : text.split(/(?<=[.!?])\s+|(?<=。)(?!$)|\n/).at(-1);
  };
  return blocks.flatMap((block, at): Piece[] => {
    const { type, text } = block;
    const leadIn = leadInAt(at - 1);
    const isOfPart = blocks[at - 1]?.type === "paragraph" &&
      partOf(blocks[at - 1]?.text ?? "", parts);
    if (isListing(block) && !isOfPart) {
      return itemsOf(
        block,
        [...context, ...leadIn ? [leadIn] : []],
        /[:：]\W*$/.test(leadIn ?? ""),
        parts,
      );
    }
    if (type !== "paragraph") return [{ kind: "code", context, text }];
    const part = partOf(text, parts);
    const isHeadline = !part && /^\*\*[^*]*[^*:：]\*\*(?![:：])/.test(text);
    return leadInAt(at) === text
      ? []
      : [{ kind: isHeadline ? "headline" : "prose", context, text, part }];
  });
}

function continues(lesson: Piece[], { kind, part, text }: Piece): boolean {
  const labels = lesson.flatMap((piece) => piece.part?.label ?? []);
  const isProse = lesson.every((piece) => piece.kind !== "item");
  if (part) return !labels.includes(part.label) && (part.answers || labels.length > 0 || isProse);
  const length = sum(lesson.map((piece) => piece.text.length)) + text.length;
  const isAnnounced = /[:：]\W*$/.test(lesson.at(-1)?.text ?? "");
  return kind === "code" ||
    (kind === "prose" && isProse && (length <= LONGEST_PROSE || isAnnounced));
}

/** A list of links, such as "Related", says nothing of its own lesson and would bring it for the others' subjects. */
function isLinkList({ blocks, children }: Section): boolean {
  return children.length === 0 && itemCount(blocks) !== undefined &&
    blocks.flatMap((list) => list.children).every(({ text }) =>
      /^\[[^\]]+\]\(/.test(withoutMarker(text))
    );
}

export function passagesIn(section: Section, parts: Parts, above: string[] = []): Passage[] {
  const context = [...above, ...section.heading ? [section.heading] : []];
  if (isOneLesson(section, parts)) {
    const children = section.children.filter((child) => !isLinkList(child));
    return [{ context, text: spansBelow({ ...section, children }).join("\n") }];
  }

  // Several lessons may follow each other under one heading, each with its parts.
  const namesakes = Map.groupBy(section.children, ({ heading }) => plainHeading(heading));
  const partOfHeading = ({ heading }: Section): Part | undefined =>
    ((namesakes.get(plainHeading(heading))?.length ?? 0) > 1
      ? parts.byLabel.get(plainHeading(heading))
      : undefined) ??
      knownPart(heading);
  const hasParts = section.children.filter(partOfHeading).length > 1;
  const { ofLessons = [], topics = [] } = Object.groupBy(
    section.children,
    (child) => hasParts && partOfHeading(child) ? "ofLessons" : "topics",
  );
  const lessons: Piece[][] = [];
  const pieces = [
    ...piecesOf(section.blocks, context, withOwnLabels(section.blocks, parts)),
    ...ofLessons.map((child): Piece => ({
      kind: "prose",
      context,
      text: [child.headingLine, ...spansBelow(child)].join("\n"),
      part: partOfHeading(child),
    })),
  ];
  for (const piece of pieces) {
    const last = lessons.at(-1);
    if (last && continues(last, piece)) last.push(piece);
    else lessons.push([piece]);
  }
  return [
    ...lessons.map((own) => {
      const [{ context: shared = context } = {}] = own;
      const leadIns = own.map((piece, at) =>
        piece.context.filter((line) =>
          !own.slice(0, at).some((other) => other.context.includes(line)) && !shared.includes(line)
        )
      );
      return {
        context: shared,
        text: own.flatMap(({ text }, at) => [...leadIns[at] ?? [], text]).join("\n"),
      };
    }),
    ...topics.flatMap((child) => passagesIn(child, parts, context)),
  ];
}
