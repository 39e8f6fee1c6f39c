import { type Diagnostic, diagnosticAt, readGeneric } from "../generic.ts";
import type { OutputLine } from "../lines.ts";

/** A server that declines a push says why in lines of its own. Git's line holds the branch's name. */
export function readPush(lines: OutputLine[]): Diagnostic | undefined {
  const refusal = lines.find(({ text }) => /^! \[(?:remote )?rejected\]/.test(text));
  if (!refusal) return undefined;
  const [said] = readGeneric(lines.filter(({ raw }) => raw.startsWith("remote:")));
  return said && refusal.text.includes("remote")
    ? { ...said, kind: "error" }
    : diagnosticAt(refusal, refusal.text.replace(/\] +\S+ +-> \S+/, "]"));
}
