/** Where the block goes in a file. Texts here are Latin-1, a character a byte, so that all else stays exact. */

import { ANY_MARK, BLOCK } from "../../rules/block.ts";

/** Codex reads no further. */
const CODEX_BYTES = 32_768;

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

export function withBlock(given: string, text: string): string {
  const end = /\r?\n/.exec(given)?.[0] ?? "\n";
  const block = Buffer.from(text.replaceAll("\n", end)).toString("latin1");
  const file = withoutBlockConflicts(given);
  if (file.replace(BLOCK, "").match(ANY_MARK)) {
    throw new Error(
      "one of the two marks around hardwon's block is missing. Delete what is left of the block",
    );
  }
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
  return appended.length <= CODEX_BYTES
    ? appended
    : preamble + block + end + end + file.slice(preamble.length);
}

export function isCutByCodex(file: string): boolean {
  const [match] = file.matchAll(BLOCK);
  return match !== undefined && match.index + match[0].length > CODEX_BYTES;
}
