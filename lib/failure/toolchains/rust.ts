import { type Diagnostic, diagnosticAt } from "../generic.ts";
import type { OutputLine } from "../lines.ts";

/** A panic's message stands under the line that says where it happened. */
export function readRustPanic(lines: OutputLine[]): Diagnostic | undefined {
  const at = lines.findIndex(({ text }) => /^thread .* panicked at \S+:$/.test(text));
  const message = at < 0 ? undefined : lines[at + 1];
  return message?.text ? diagnosticAt(message) : undefined;
}
