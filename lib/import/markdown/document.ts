/** A Markdown document as an outline, in which every block keeps its source text. */
import type { Nodes, RootContent } from "mdast";
import defer * as parser from "mdast-util-from-markdown";
import defer * as tableNodes from "mdast-util-gfm-table";
import defer * as tableSyntax from "micromark-extension-gfm-table";
import { readFrontMatter } from "../../support/front_matter.ts";
import { asString, type JsonObject } from "../../support/json.ts";
import { withoutEscapes } from "../../support/text.ts";

export interface Block {
  type: RootContent["type"];
  /** As it stands in the document. */
  text: string;
  /** A list's items, an item's blocks, or a table's rows. */
  children: Block[];
  isOrdered?: boolean;
}

/** A heading with all that stands below it. */
export interface Section {
  /** Its words, and its whole line. Both are empty for a document without a title. */
  heading: string;
  headingLine: string;
  depth: number;
  blocks: Block[];
  children: Section[];
}

export interface Document {
  /** Its front matter, with names in lower case. */
  fields: JsonObject;
  title: string;
  /** What stands below the title. */
  body: Section;
}

function sourceOf(first: Nodes | undefined, last: Nodes | undefined, source: string): string {
  return first ? source.slice(first.position?.start.offset, last?.position?.end.offset) : "";
}

function toBlock(node: RootContent, source: string): Block {
  const hasBlocks = node.type === "list" || node.type === "listItem" || node.type === "table";
  return {
    type: node.type,
    text: sourceOf(node, node, source).trimEnd(),
    children: hasBlocks ? node.children.map((child) => toBlock(child, source)) : [],
    isOrdered: node.type === "list" && node.ordered === true,
  };
}

/** What a reader of the rendered page does not see as text. */
function isUnseen(node: RootContent): boolean {
  return node.type === "thematicBreak" || node.type === "definition" ||
    (node.type === "html" && /^(?:\s|<!--[^]*?-->|<\/?\w+[^<>]*>)*$/.test(node.value));
}

function outline(source: string): Section {
  // Pasted text brings hard spaces, behind which Markdown sees no heading or bullet.
  const options = {
    extensions: [tableSyntax.gfmTable()],
    mdastExtensions: [tableNodes.gfmTableFromMarkdown()],
  };
  const tree = parser.fromMarkdown(source.replaceAll("\u00a0", " "), options);
  const top: Section = { heading: "", headingLine: "", depth: 0, blocks: [], children: [] };
  let path = [top];
  for (const node of tree.children.filter((node) => !isUnseen(node))) {
    if (node.type !== "heading") {
      path.at(-1)?.blocks.push(toBlock(node, source));
      continue;
    }
    const heading = sourceOf(node.children[0], node.children.at(-1), source);
    const section = {
      heading,
      headingLine: sourceOf(node, node, source),
      depth: node.depth,
      blocks: [],
      children: [],
    };
    path = path.filter(({ depth }) => depth < section.depth);
    path.at(-1)?.children.push(section);
    path.push(section);
  }
  return top;
}

export function readDocument(markdown: string): Document {
  const text = withoutEscapes(markdown).replace(/\r\n?/g, "\n");
  const { fields, rest } = readFrontMatter(text);
  const top = outline(rest);
  const [first, ...others] = top.children;
  const titled = first?.depth === 1 && others.length === 0 ? first : undefined;
  const body = titled ? { ...titled, blocks: [...top.blocks, ...titled.blocks] } : top;
  return { fields, title: titled?.heading ?? asString(fields.title), body };
}

export function allSections(section: Section): Section[] {
  return [section, ...section.children.flatMap(allSections)];
}

/** The first section whose heading fits the first of these patterns that any does. */
export function sectionLike(body: Section, ...headings: RegExp[]): Section | undefined {
  const sections = body.children.flatMap(allSections).sort((a, b) => a.depth - b.depth);
  const words = ({ heading }: Section): string => heading.replace(/^[^\p{L}]+|[*:]+$/gu, "");
  return headings.flatMap((pattern) =>
    sections.find((section) => pattern.test(words(section))) ?? []
  )[0];
}

export function textOfBlocks(blocks: Block[]): string {
  return blocks.map(({ text }) => text).join("\n");
}

/** All that stands below a heading, a block or a lower heading at a time. */
export function spansBelow({ blocks, children }: Section): string[] {
  return [
    ...blocks.map(({ text }) => text),
    ...children.flatMap((child) => [child.headingLine, ...spansBelow(child)]),
  ];
}
