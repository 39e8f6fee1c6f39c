import { type Diagnostic, diagnosticAt } from "../generic.ts";
import type { OutputLine } from "../lines.ts";

/** `raise … from` names the cause, so the earlier traceback tells more. One that was handled tells less. */
export function readTraceback(lines: OutputLine[]): Diagnostic | undefined {
  let root: OutputLine | undefined;
  let head: OutputLine | undefined;
  let isWrapped = false;
  for (const line of lines) {
    if (line.text.startsWith("The above exception was the direct cause")) isWrapped = true;
    else if (line.text.startsWith("Traceback (most recent call last)")) head = line;
    else if (head && line.indent <= head.indent && /^[\w.]+(?::|$)/.test(line.text)) {
      if (!isWrapped) root = line;
      head = undefined;
      isWrapped = false;
    }
  }
  // The cause of a subprocess that failed is in its own output.
  return root && !root.text.includes("CalledProcessError") ? diagnosticAt(root) : undefined;
}
