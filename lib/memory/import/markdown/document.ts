import { lexer, type Token } from "marked";
import { parseDocument } from "yaml";
import { asObject, asString, type JsonObject } from "../../../support/json.ts";
import { oneLine, withoutColours } from "../../../support/text.ts";

/** A heading with all that stands below it. The document itself is one of depth 0. */
export interface Section {
  heading: string;
  depth: number;
  blocks: Token[];
  children: Section[];
}

export interface Document {
  /** Its front matter, with names in lower case. */
  fields: JsonObject;
  title: string;
  /** What stands below the title. */
  body: Section;
}

const FRONT_MATTER = /^\s*---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/;
const PROSE_FIELD = /^((?:description|title|name): +)(?!["'>|])(.*: .*)$/gm;

function readFields(yaml: string): JsonObject {
  // Agents write a colon in these without quotes, which YAML would take for a nested field.
  const quoted = yaml.replace(
    PROSE_FIELD,
    (_, name: string, text: string) => name + JSON.stringify(text.trim()),
  );
  const fields = asObject(parseDocument(quoted, { logLevel: "silent", uniqueKeys: false }).toJS());
  const flat = Object.entries({ ...fields, ...asObject(fields.metadata) });
  return Object.fromEntries(flat.map(([name, value]) => [name.toLowerCase(), value]));
}

function outline(tokens: Token[]): Section {
  const top: Section = { heading: "", depth: 0, blocks: [], children: [] };
  let path = [top];
  for (const token of tokens.filter(({ type }) => !["space", "html", "hr", "def"].includes(type))) {
    if (token.type === "heading") {
      const section = {
        heading: tidyText(token.text),
        depth: token.depth,
        blocks: [],
        children: [],
      };
      path = path.filter(({ depth }) => depth < section.depth);
      path.at(-1)?.children.push(section);
      path.push(section);
    } else path.at(-1)?.blocks.push(token);
  }
  return top;
}

/** One line of plain words. Code spans stay, since they are often what a lesson is found by. */
export function tidyText(markdown: string): string {
  const pieces = markdown.replace(/<!--[^]*?-->/g, "").split(/(`[^`\n]*`)/);
  const prose = (text: string): string => text.replace(/\*\*/g, "").replace(/^\s*> ?/gm, "");
  return oneLine(pieces.map((piece, at) => at % 2 ? piece : prose(piece)).join(""))
    .replace(/!?\[([^\]]{0,200})\]\([^)]{0,500}\)/g, "$1");
}

export function readDocument(markdown: string): Document {
  // Pasted text brings colour codes and hard spaces, behind which Markdown sees no heading or bullet.
  const text = withoutColours(markdown).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  const [matter = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  const fields = readFields(yaml);
  const top = outline(lexer(text.slice(matter.length)));
  const [first, ...others] = top.children;
  const titled = first?.depth === 1 && others.length === 0 ? first : undefined;
  const body = titled ? { ...titled, blocks: [...top.blocks, ...titled.blocks] } : top;
  return { fields, title: tidyText(asString(fields.title)) || (titled?.heading ?? ""), body };
}

function allSections(section: Section): Section[] {
  return [section, ...section.children.flatMap(allSections)];
}

/** The first section whose heading fits the first of these patterns that any does. */
export function sectionLike(body: Section, ...headings: RegExp[]): Section | undefined {
  const sections = body.children.flatMap(allSections).sort((a, b) => a.depth - b.depth);
  return headings.flatMap((pattern) =>
    sections.find(({ heading }) => pattern.test(heading)) ?? []
  )[0];
}
