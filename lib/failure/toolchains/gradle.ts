import { type Diagnostic, diagnosticAt } from "../generic.ts";
import type { OutputLine } from "../lines.ts";

/** Gradle nests the causes under "What went wrong". A compiler's errors stand above that. */
export function readGradle(lines: OutputLine[]): Diagnostic | undefined {
  const start = lines.findIndex(({ text }) => text === "* What went wrong:");
  if (start < 0) return undefined;
  const end = lines.findIndex(({ text }, at) => at > start && text.startsWith("* "));
  const block = lines.slice(start + 1, end < 0 ? undefined : end);
  const root = block.findLast(({ text }) => text.startsWith("> ")) ?? block[0];
  return root && !/^> (?:Compilation (?:failed|error)|There were failing|Process )/.test(root.text)
    ? diagnosticAt(root, root.text.replace(/^> /, ""))
    : undefined;
}
