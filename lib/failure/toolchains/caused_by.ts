import { type Diagnostic, diagnosticAt, isNoise, readGeneric } from "../generic.ts";
import { type OutputLine, sentenceAt } from "../lines.ts";

const LINK = /^(?:caused by:|[╰├]─▶|\[cause\]:) */i;

/** The JVM, cargo, uv and Node list an error's causes, with the root last. */
export function readCausedBy(lines: OutputLine[]): Diagnostic | undefined {
  const link = lines.findLast(({ text }) => LINK.test(text));
  if (!link) return undefined;
  if (link.text.replace(LINK, "") !== "") {
    const text = link.text.includes("▶") ? sentenceAt(lines, link) : link.text;
    return diagnosticAt(link, text.replace(LINK, ""));
  }
  const block = lines.slice(lines.indexOf(link) + 1);
  const chain = block.findLast(({ text }) => /^\d+: /.test(text));
  if (chain) return diagnosticAt(chain, chain.text.replace(/^\d+: /, ""));
  const [cause] = readGeneric(block);
  const first = block.find((line) => !isNoise(line));
  return cause?.kind === "guess" && first ? diagnosticAt(first) : cause;
}
