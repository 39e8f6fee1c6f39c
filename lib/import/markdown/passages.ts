/** Cuts a section into lessons by its structure alone. Every block is in one of them. */
import { type Block, type Section, spansBelow, textOfBlocks } from "./document.ts";
import {
  asLabel,
  hasHeadline,
  inLessons,
  labelOf,
  recurringLabels,
  withoutMarker,
  wordCount,
} from "./labels.ts";

/** A lesson's own text, and the headings and lead-in that give it its meaning. */
export interface Passage {
  context: string[];
  text: string;
}

/** What can be cut without harm is, beyond this length. */
const USUAL_LENGTH = 1500;
/** Of a longer paragraph before a list, only the last sentence leads in. */
const LEAD_IN_LENGTH = 300;
export const DAY = /\d{4}-\d\d-\d\d/;

interface Place {
  context: string[];
  recurring: Set<string>;
}

function within(place: Place, text: string | undefined): Place {
  return text ? { ...place, context: [...place.context, text] } : place;
}

function passage({ context }: Place, blocks: Block[]): Passage[] {
  return blocks.length > 0 ? [{ context, text: textOfBlocks(blocks) }] : [];
}

function fits(spans: string[]): boolean {
  return spans.join("\n").length <= USUAL_LENGTH;
}

function isListing({ type }: Block): boolean {
  return type === "list" || type === "table";
}

/** Each run of items that starts with one of these. */
function splitBefore<T>(items: T[], starts: (item: T, run: T[]) => boolean): T[][] {
  const runs: T[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && !starts(item, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** Names and steps mean something only together. */
function isOnePoint({ children, isOrdered, text }: Block): boolean {
  const areNames = children.every((item) => wordCount(withoutMarker(item.text)) <= 2);
  const areSteps = isOrdered && !children.every((item) => hasHeadline(item.text));
  return (areNames || Boolean(areSteps)) && fits([text]);
}

function ofItem(item: Block, place: Place): Passage[] {
  if (fits([item.text]) || !item.children.some(isListing)) return passage(place, [item]);
  return ofPlainBlocks(item.children, place);
}

function ofList(list: Block, place: Place): Passage[] {
  if (list.type === "table") {
    const [header, ...rows] = list.children;
    return rows.length > 0
      ? rows.flatMap((row) => passage(within(place, header?.text), [row]))
      : passage(place, [list]);
  }
  if (isOnePoint(list)) return passage(place, [list]);
  return splitBefore(list.children, ({ text }) => !labelOf(text)).flatMap((run) => {
    const { plain = [], labelled = [] } = Object.groupBy(
      run,
      ({ text }) => labelOf(text) ? "labelled" : "plain",
    );
    // A lone label, such as "Fix:", is the other half of the item before it.
    const groups = labelled.length === 1
      ? [run]
      : [plain, ...inLessons(labelled, ({ text }) => labelOf(text), place.recurring)];
    return groups.flatMap((group) =>
      group.length === 1 && group[0] ? ofItem(group[0], place) : passage(place, group)
    );
  });
}

/** Paragraphs stay together as far as they fit, and code with the words before it. */
function ofProse(blocks: Block[], place: Place): Passage[] {
  const isBreak = (block: Block, run: Block[]): boolean =>
    block.type === "paragraph" && !fits([textOfBlocks(run), block.text]) &&
    !/[:：]\W*$/.test(run.at(-1)?.text ?? "");
  return splitBefore(blocks, isBreak).flatMap((run) => passage(place, run));
}

/** The paragraph before a list leads in to each of its items. */
function ofPlainBlocks(blocks: Block[], place: Place): Passage[] {
  return splitBefore(blocks, (block, run) => run.some(isListing) && block.type !== "code").flatMap(
    (run) => {
      const at = run.findIndex(isListing);
      const list = run[at];
      if (!list) return ofProse(run, place);
      if (at < run.length - 1) {
        return [
          ...ofProse(run.slice(0, Math.max(0, at - 1)), place),
          ...passage(place, run.slice(Math.max(0, at - 1))),
        ];
      }
      const before = run[at - 1]?.type === "code" ? "" : run[at - 1]?.text ?? "";
      const isWhole = before !== "" && before.length <= LEAD_IN_LENGTH;
      const leadIn = isWhole
        ? before
        : before.slice(before.search(/(?<=[.!?]\s+|[。\n]|^)(?:(?![.!?]\s|[。\n].)[^])*$/));
      return [
        ...ofProse(run.slice(0, isWhole ? at - 1 : at), place),
        ...ofList(list, within(place, leadIn)),
      ];
    },
  );
}

/** A labelled paragraph with the blocks up to the next one. */
function labelOfPart([first]: Block[]): string | undefined {
  return first?.type === "paragraph" ? labelOf(first.text) : undefined;
}

function ofBlocks(blocks: Block[], place: Place): Passage[] {
  const opensPoint = ({ type, text }: Block): boolean => type === "paragraph" && hasHeadline(text);
  return splitBefore(blocks, opensPoint).flatMap((point) => {
    const parts = splitBefore(point, (block) => labelOfPart([block]) !== undefined);
    const labelled = parts.filter(labelOfPart);
    const onlyLeadIn = (part: Block[]): boolean =>
      /[:：*]$/.test(part[0]?.text ?? "") && part[1]?.type === "list";
    const [first] = point;
    if (first && opensPoint(first) && !onlyLeadIn(point) && fits([textOfBlocks(point)])) {
      return passage(place, point);
    }
    if (labelled.length < 2 || labelled.every(onlyLeadIn)) return ofPlainBlocks(point, place);
    const [opening = []] = parts.filter((part) => !labelOfPart(part));
    const leadsIn = opening.length === 1 && !opening.some(isListing) &&
      textOfBlocks(opening).length <= LEAD_IN_LENGTH;
    const around = leadsIn ? within(place, textOfBlocks(opening)) : place;
    return [
      ...leadsIn ? [] : ofPlainBlocks(opening, place),
      ...inLessons(labelled, labelOfPart, place.recurring).flatMap((group) =>
        passage(around, group.flat())
      ),
    ];
  });
}

/** A heading that tells of one thing: it has a date and a topic, or its lists stand within prose. */
function isOneEntry(section: Section): boolean {
  const { heading, blocks, children, depth } = section;
  if (depth < 2 || children.length > 0 || !fits(spansBelow(section))) return false;
  const items = blocks.flatMap((block) => block.type === "list" ? block.children : block);
  if (items.filter(({ text }) => hasHeadline(text)).length > 1) return false;
  const prose = blocks.filter((block, at) =>
    !isListing(block) && !(blocks[at + 1] && isListing(blocks[at + 1] ?? block))
  );
  return (DAY.test(heading) && /\p{L}/u.test(heading)) ||
    (prose.length > 0 && blocks.some(isListing));
}

function isList({ blocks, children }: Section): boolean {
  return blocks.some(({ type }) => type === "list") && blocks.length <= 2 || children.length > 0;
}

/** The runs of subsections that are the parts of one lesson, such as its problem, cause and fix. */
function inParts({ children }: Section, { recurring }: Place): Section[][] {
  const label = ({ heading }: Section): string | undefined => asLabel(heading);
  return splitBefore(children, (child, [first = child]) => !label(child) || !label(first))
    .flatMap((run) => inLessons(run, label, recurring))
    .flatMap((group) => {
      const areFields = group.every((child) => recurring.has(label(child) ?? ""));
      const lists = group.filter(isList).length;
      const length = group.flatMap(spansBelow).join().length;
      const areParts = areFields
        ? lists < group.length && length <= 4 * USUAL_LENGTH
        : lists <= group.length / 2 && length <= 2 * USUAL_LENGTH;
      return areParts ? [group] : group.map((child) => [child]);
    });
}

function ofSection(section: Section, around: Place): Passage[] {
  const place = within(around, section.heading);
  if (isOneEntry(section)) return passage(place, section.blocks);
  const groups = inParts(section, place);
  const [only] = groups;
  const spansOf = (group: Section[]): string[] =>
    group.flatMap((part) => [part.headingLine, ...spansBelow(part)]);
  if (only && groups.length === 1 && only.length > 1 && section.depth > 1) {
    return [{ context: place.context, text: spansBelow(section).join("\n") }];
  }
  const last = section.blocks.at(-1);
  const leadsIn = only && last?.type === "paragraph" && /[:：]\W*$/.test(last.text) &&
    last.text.length <= LEAD_IN_LENGTH;
  const below = leadsIn ? within(place, last.text) : place;
  return [
    ...ofBlocks(leadsIn ? section.blocks.slice(0, -1) : section.blocks, place),
    ...groups.flatMap((group) =>
      group.length === 1 && group[0]
        ? ofSubsection(group[0], below)
        : [{ context: below.context, text: spansOf(group).join("\n") }]
    ),
  ];
}

/** A heading with nothing below it is a lesson where it is a sentence. */
function ofSubsection(section: Section, place: Place): Passage[] {
  if (spansBelow(section).length > 0) return ofSection(section, place);
  return asLabel(section.heading) || !/\p{L}/u.test(section.heading)
    ? []
    : [{ context: place.context, text: section.heading }];
}

export function passagesIn(section: Section, context: string[] = []): Passage[] {
  return ofSection(section, { context, recurring: recurringLabels(section) });
}
