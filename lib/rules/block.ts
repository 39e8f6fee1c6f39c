/** The marks around hardwon's block in an instruction file. */

export const BLOCK_START = "<!-- hardwon:start -->";
export const BLOCK_END = "<!-- hardwon:end -->";

/** Each mark stands on a line of its own, which no lesson does. */
export const BLOCK =
  /(?<=^|\ufeff|\xef\xbb\xbf)<!-- *hardwon:start *-->[ \t]*$[^]*?^<!-- *hardwon:end *-->/gim;
export const ANY_MARK = /(?<=^|\ufeff|\xef\xbb\xbf)<!-- *hardwon:(?:start|end) *-->/gim;

/** The block names each rule's text, and breaks none. Its lines stay, so that later ones keep their numbers. */
export function withoutBlock(text: string): string {
  return text.replace(BLOCK, (block) => block.replace(/[^\r\n]/g, ""));
}
