import { type Diagnostic, diagnosticAt } from "../generic.ts";
import type { Line } from "../lines.ts";

const FIELD =
  /^(?:code|errno|syscall|path|dest|While resolving:|Found:|node_modules\/|A complete log)/;
const DETAIL = /^(?:peer |engine Not compatible)/;

/** npm gives a code and some fields, then a summary, and for some codes the detail further down. */
export function readNpm(lines: Line[]): Diagnostic | undefined {
  const own = lines.filter(({ raw, text }) => text && /\bnpm (?:ERR!|error) /.test(raw));
  const code = /^code (E[A-Z\d]+)$/.exec(own[0]?.text ?? "")?.[1];
  const summary = own.find(({ text }) => !FIELD.test(text));
  if (!code || code === "ELIFECYCLE" || !summary) return undefined;
  const detail = own.find(({ text, indent }) => indent === 0 && DETAIL.test(text));
  const text = detail ? `${summary.text}: ${detail.text}` : summary.text;
  return diagnosticAt(summary, text.includes(code) ? text : `${code} ${text}`);
}
