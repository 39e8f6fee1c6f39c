import { oneLine } from "../../support/text.ts";
import { type Diagnostic, diagnosticAt } from "../generic.ts";
import type { OutputLine } from "../lines.ts";

/** CMake explains an error in wrapped paragraphs, of which one says what is lacking. */
export function readCMake(lines: OutputLine[]): Diagnostic | undefined {
  const heading = lines.find(({ text }) => /^CMake Error (?:at|in) .*:$/.test(text));
  if (!heading) return undefined;
  const below = lines.slice(lines.indexOf(heading) + 1);
  const end = below.findIndex(({ text, indent }) => text !== "" && indent === 0);
  const paragraphs = below.slice(0, end < 0 ? undefined : end).map(({ text }) => text).join("\n")
    .trim()
    .split(/\n\n+/).map(oneLine);
  const reason = paragraphs.find((text) => /^Could not /i.test(text)) ??
    paragraphs.slice(0, 3).join(" ");
  return diagnosticAt(heading, `${heading.text} ${reason}`.trim());
}
