import { isObject } from "../support/json.ts";
import { namedSecretSpans } from "./named.ts";
import { shapedSecretSpans } from "./shapes.ts";

export const REDACTED = "[REDACTED]";

/** The text with one marker in place of each secret. All that is stored or shown goes through this. */
export function redact(text: string): string {
  const spans = [...shapedSecretSpans(text), ...namedSecretSpans(text)];
  let masked = "";
  let position = 0;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (start >= position) masked += text.slice(position, start) + REDACTED;
    position = Math.max(position, end);
  }
  return masked + text.slice(position);
}

/** Redacts every string within a JSON value. */
export function redactWithin(value: unknown): unknown {
  if (typeof value === "string") return redact(value);
  if (Array.isArray(value)) return value.map(redactWithin);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, redactWithin(item)]),
  );
}
