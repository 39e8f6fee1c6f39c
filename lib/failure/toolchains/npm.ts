import { type Diagnostic, diagnosticAt, readGeneric } from "../generic.ts";
import type { OutputLine } from "../lines.ts";
import { readTraceback } from "./python.ts";

const FIELD =
  /^(?:code|errno|syscall|path|dest|While resolving:|Found:|node_modules\/|A complete log)/;
const DETAIL = /^(?:peer |engine Not compatible)/;

/** What npm says about a script that failed. The script's own words tell more. */
const ABOUT_SCRIPT =
  /^(?:code \d+|(?:path|workspace|location|command|signal) |Lifecycle script|A complete log|gyp (?:info|http) )/;

function readScriptFailure(lines: OutputLine[], own: OutputLine[]): Diagnostic | undefined {
  const said = lines.filter((line) => !own.includes(line) || !ABOUT_SCRIPT.test(line.text))
    .map((line) => own.includes(line) ? { ...line, isLabelledError: false } : line);
  return readTraceback(said) ?? readGeneric(said)[0];
}

/** npm gives a code and some fields, then a summary, and for some codes the detail further down. */
export function readNpm(lines: OutputLine[]): Diagnostic | undefined {
  const own = lines.filter(({ raw, text }) => text && /\bnpm (?:ERR!|error) /.test(raw));
  if (own.some(({ text }) => /^code \d+$/.test(text))) return readScriptFailure(lines, own);
  const code = /^code (E[A-Z\d]+)$/.exec(own[0]?.text ?? "")?.[1];
  const summary = own.find(({ text }) => !FIELD.test(text));
  if (!code || code === "ELIFECYCLE" || !summary) return undefined;
  const detail = own.find(({ text, indent }) => indent === 0 && DETAIL.test(text));
  const text = detail ? `${summary.text}: ${detail.text}` : summary.text;
  return diagnosticAt(summary, text.includes(code) ? text : `${code} ${text}`);
}
