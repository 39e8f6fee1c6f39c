import { shortHash } from "../support/hash.ts";
import type { Lesson } from "./lesson.ts";
import type { Entry } from "./prefixes.ts";

export function lessonId({ type, content }: Entry): string {
  return shortHash(`${type}\n${content.trim()}`);
}

/** Lavra's key for a lesson. It ends in a hyphen where the content gives no slug. */
export function plainKey({ type, content }: Entry): string {
  const slug = content.slice(0, 60).toLowerCase().replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "");
  return `${type}-${slug}`;
}

/** The plain key, with the id added where its slug is empty or it is taken. */
export function keyFor(entry: Entry, isTaken: (key: string) => boolean): string {
  const key = plainKey(entry);
  if (key.endsWith("-")) return key + lessonId(entry);
  return isTaken(key) ? `${key}-${lessonId(entry)}` : key;
}

/**
 * Whether two lessons were imported from one document. They then share headings without being
 * duplicates.
 */
export function isFromSameDocument(a: Lesson, b: Lesson): boolean {
  return a.documents.some((document) => b.documents.includes(document));
}
