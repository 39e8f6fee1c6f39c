/** Where the block goes in a file. Texts here are Latin-1, a character a byte, so that all else stays exact. */

import { ANY_MARK, BLOCK, hideQuotedMarks, QUOTED } from "../../project/instruction_block.ts";

const CONFLICT = /^<{7} .*\r?\n[^]*?^>{7} .*(?:\r?\n|$)/gm;
const CONFLICT_MARK = /^(?:[<|>]{7} .*|={7})$/gm;
const PREAMBLE = /^(?:\xef\xbb\xbf)?(?:---\r?\n[^]*?\r?\n---\r?\n)?/;

/** A merge of two branches that each brought a block leaves both. */
function withoutBlockConflicts(file: string): string {
  return file.replace(CONFLICT, (hunk) => {
    const [first] = hunk.match(BLOCK) ?? [];
    const isOnlyBlocks = first && hunk.replace(BLOCK, "").replace(CONFLICT_MARK, "").trim() === "";
    return isOnlyBlocks ? first + (/\r?\n$/.exec(hunk)?.[0] ?? "") : hunk;
  });
}

function placeBlock(file: string, block: string, end: string, readable: number): string {
  let count = 0;
  const replaced = file.replace(
    BLOCK,
    (old) =>
      count++ > 0 ? "" : old.replaceAll("\r", "") === block.replaceAll("\r", "") ? old : block,
  );
  if (count > 0) return replaced;
  const [preamble = ""] = PREAMBLE.exec(file) ?? [];
  const gap = file === preamble && !file.endsWith("\n")
    ? ""
    : file.endsWith("\n")
    ? end
    : end + end;
  const appended = file + gap + block + end;
  return appended.length <= readable
    ? appended
    : preamble + block + end + end + file.slice(preamble.length);
}

/** An agent imports the file that an `@` outside of code names, so the block's fence must hold. */
function checkTextAbove(above: string, block: string): void {
  if (hideQuotedMarks(above).isFenceOpen) {
    throw new Error("a code fence above hardwon's block is left open. Close it");
  }
  // Gemini CLI pairs backticks across the whole file.
  const hasStrayBacktick = above.replace(/(`+)[^]*?\1/g, "").includes("`");
  if (hasStrayBacktick && /\s@\S/.test(block)) {
    throw new Error(
      "a backtick above hardwon's block is left open, so an agent would import a lesson's @word. Close it",
    );
  }
}

export function withBlock(given: string, text: string, readable: number): string {
  const end = /\r?\n/.exec(given)?.[0] ?? "\n";
  const block = Buffer.from(text.replaceAll("\n", end)).toString("latin1");
  const file = withoutBlockConflicts(hideQuotedMarks(given).text);
  if (file.replace(BLOCK, "").match(ANY_MARK)) {
    throw new Error(
      "one of the two marks around hardwon's block is missing, or a code fence above it is left open. Close the fence, or delete what is left of the block",
    );
  }
  const placed = placeBlock(file, block, end, readable);
  checkTextAbove(placed.slice(0, placed.search(BLOCK)), block);
  return placed.replaceAll(QUOTED, "<");
}

export function isCutByCodex(file: string, readable: number): boolean {
  const [match] = hideQuotedMarks(file).text.matchAll(BLOCK);
  return match !== undefined && match.index + match[0].length > readable;
}
