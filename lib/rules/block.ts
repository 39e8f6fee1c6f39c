/** The marks around the block of rules in an instruction file. */

export const BLOCK_START = "<!-- hardwon:start -->";
export const BLOCK_END = "<!-- hardwon:end -->";

/** The block names each rule's text, and breaks none. Its lines stay, so that later ones keep their numbers. */
export function withoutBlock(text: string): string {
  const start = text.indexOf(BLOCK_START);
  const end = text.indexOf(`\n${BLOCK_END}`, start);
  return start < 0 || end < 0
    ? text
    : text.slice(0, start) + text.slice(start, end).replace(/[^\n]/g, "") + text.slice(end);
}
