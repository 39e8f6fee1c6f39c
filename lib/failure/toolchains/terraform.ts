import { type Diagnostic, diagnosticAt } from "../generic.ts";
import { type OutputLine, sentenceAt } from "../lines.ts";

const SOURCE = /^(?:on \S+ line \d|with \S+,$|\d+:|[├│╷╵]|$)/;

/** Terraform's summary names a kind of error, and the paragraph under the source says which. */
export function readTerraform(lines: OutputLine[]): Diagnostic | undefined {
  const isTerraform = lines.some(({ raw }) => /^╷|^ {2}on \S+\.tf line \d/.test(raw));
  const at = isTerraform ? lines.findIndex(({ text }) => text.startsWith("Error: ")) : -1;
  const summary = lines[at];
  if (!summary) return undefined;
  const detail = lines.slice(at + 1, at + 12).find(({ text }) => !SOURCE.test(text));
  const hasDetail = detail && !/^(?:Error|Warning): /.test(detail.text);
  return diagnosticAt(
    summary,
    hasDetail ? `${summary.text}: ${sentenceAt(lines, detail)}` : undefined,
  );
}
