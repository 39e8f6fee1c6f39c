import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { asObject, asString, isObject } from "../../support/json.ts";
import { knownSecretSpans, maskSpans, type Span } from "./patterns.ts";

// It would keep a record of every call in memory.
secretLintProfiler.setEnabled(false);

/**
 * filter-comments would let `secretlint-disable` in a lesson switch detection off. The two rules
 * for URLs take the whole URL, where our table takes only the password.
 */
const LEFT_OUT = /filter-comments|basicauth|database-connection-string/;
const RULES = rules.filter((rule) => !LEFT_OUT.test(rule.meta.id))
  .map((rule) => ({ id: rule.meta.id, rule }));

async function secretlintSpans(text: string): Promise<Span[]> {
  // Its rules miss a token that touches a non-ASCII letter, as it does in Chinese text.
  const content = text.replace(/[\u0080-\uffff]/g, " ");
  const { messages } = await lintSource({
    source: { content, filePath: "lesson.txt", contentType: "text" },
    options: { config: { rules: RULES }, noPhysicFilePath: true },
  });
  return messages.map(({ range, data }): Span => {
    // The AWS rule's range starts at the key's name and so stops short of the key's end.
    const key = asString(asObject(data).KEY);
    const start = key ? content.indexOf(key, range[0]) : -1;
    return start < 0 ? [range[0], range[1]] : [start, start + key.length];
  });
}

/** The text with a visible marker in place of each secret. */
export async function redact(text: string): Promise<string> {
  return maskSpans(text, [...knownSecretSpans(text), ...await secretlintSpans(text)]);
}

/** Redacts every string within a JSON value. */
export async function redactWithin(value: unknown): Promise<unknown> {
  if (typeof value === "string") return value.length < 8 ? value : await redact(value);
  if (Array.isArray(value)) return await Promise.all(value.map(redactWithin));
  if (!isObject(value)) return value;
  const names = Object.keys(value);
  const values = await Promise.all(Object.values(value).map(redactWithin));
  return Object.fromEntries(names.map((name, index) => [name, values[index]]));
}

/** The items whose text holds a secret. secretlint is slow to start, so it looks at all at once first. */
export async function withSecrets<T>(items: T[], textOf: (item: T) => string): Promise<T[]> {
  const joined = items.map(textOf).join("\n\n");
  if (await redact(joined) === joined) return [];
  const found: T[] = [];
  for (const item of items) if (await redact(textOf(item)) !== textOf(item)) found.push(item);
  return found;
}
