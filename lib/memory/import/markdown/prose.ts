import type { Token, Tokens } from "marked";
import { head, oneLine } from "../../../support/text.ts";
import { type Section, tidyText } from "./document.ts";

/** Longer code is left in the document. */
const MAX_CODE_LENGTH = 200;

export function itemsOf(block: Token): Tokens.ListItem[] {
  return block.type === "list" ? (block as Tokens.List).items : [];
}

/** Texts as sentences, one after the other. */
export function sentences(texts: (string | undefined)[]): string {
  const given = texts.flatMap((text) => text || []);
  return given.map((text, at) =>
    at === given.length - 1 || /[.:;,!?…。：！？]$|\bbecause$/.test(text) ? text : `${text}.`
  ).join(" ");
}

function blockText(block: Token): string {
  if (block.type === "list") {
    return sentences(itemsOf(block).map(({ tokens }) => textOfBlocks(tokens)));
  }
  if (block.type === "code") {
    return block.text.length <= MAX_CODE_LENGTH ? `\`${oneLine(block.text)}\`` : "";
  }
  return ["paragraph", "text", "blockquote"].includes(block.type) ? tidyText(block.raw) : "";
}

export function textOfBlocks(blocks: Token[]): string {
  const texts = blocks.map(blockText);
  // A sentence that only announces code or a table goes with it.
  return sentences(
    texts.map((text, at) =>
      texts[at + 1] === "" ? text.replace(/(?:^|(?<=[.!?] ))[^.!?]*:$/, "").trim() : text
    ),
  );
}

export function textOfSection(section: Section | undefined): string {
  if (!section) return "";
  const below = section.children.map((child) =>
    sentences([child.heading.replace(/^\d+[.)] /, "").replace(/[.:]?$/, ":"), textOfSection(child)])
  );
  return sentences([textOfBlocks(section.blocks), ...below]);
}

/** As many whole sentences as fit, or else as many words. */
export function firstSentences(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = head(text, length);
  const whole = /^.*(?:(?<!\b(?:e\.g|i\.e|vs))[.!?](?= )|[。！？])/.exec(start)?.[0] ?? "";
  return whole.length > length / 3 ? whole : `${start.replace(/ \S*$/, "")}…`;
}
