/** The marks around hardwon's block in an instruction file. */

export const BLOCK_START = "<!-- hardwon:start -->";
export const BLOCK_END = "<!-- hardwon:end -->";

/** Each mark stands on a line of its own, which no lesson does. */
export const BLOCK =
  /(?<=^|\ufeff|\xef\xbb\xbf)<!-- *hardwon:start *-->[ \t]*$[^]*?^<!-- *hardwon:end *-->/gim;
export const ANY_MARK = /(?<=^|\ufeff|\xef\xbb\xbf)<!-- *hardwon:(?:start|end) *-->/gim;

/** Replaces the `<` of a mark inside a code fence. No text file holds this character. */
export const QUOTED = "\0";

const FENCE = /^(?:\ufeff|\xef\xbb\xbf)? {0,3}(`{3,}(?=[^`]*$)|~{3,})(.*)/;

/** The text with the marks in its code fences disguised, and whether it ends inside a fence. */
export function hideQuotedMarks(text: string): { text: string; isFenceOpen: boolean } {
  let open = "";
  const lines = text.split("\n").map((line) => {
    const [, fence = "", info = ""] = FENCE.exec(line) ?? [];
    if (!open) open = fence;
    else if (fence.startsWith(open) && info.trim() === "") open = "";
    return open ? line.replace(ANY_MARK, (mark) => QUOTED + mark.slice(1)) : line;
  });
  return { text: lines.join("\n"), isFenceOpen: open !== "" };
}

/**
 * Blanks hardwon's block, which quotes forbidden text without breaking a rule. Line numbers stay
 * the same.
 */
export function withoutBlock(text: string): string {
  if (!/hardwon:start/i.test(text)) return text;
  return hideQuotedMarks(text).text.replace(BLOCK, (block) => block.replace(/[^\r\n]/g, ""))
    .replaceAll(`${QUOTED}!--`, "<!--");
}
