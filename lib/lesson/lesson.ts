import { asObject, asString, asStrings, type JsonObject } from "../support/json.ts";
import { toSeconds } from "../support/time.ts";
import { type Entry, LESSON_TYPES } from "./prefixes.ts";

export interface Lesson extends Entry {
  /** Derived from the type and the content. Equal ids are one lesson. */
  id: string;
  key: string;
  bead: string;
  tags: string[];
  /** Unix seconds, or 0 where unknown. */
  ts: number;
  /** The project files that it named when it was recorded. */
  files: string[];
  /** The stored object as text, with any fields that we do not know. */
  json: string;
}

export const MAX_LESSON_BYTES = 16 * 1024;

const FIELDS = ["key", "type", "content", "source", "tags", "ts", "bead"];

/** The object with Lavra's field names in lower case, however they were saved. */
export function withKnownNames(object: JsonObject): JsonObject {
  if (FIELDS.every((name) => name in object)) return object;
  return Object.fromEntries(
    Object.entries(object).map(([name, value]) => {
      const known = name.trim().toLowerCase();
      return [FIELDS.includes(known) && !(known in object) ? known : name, value];
    }),
  );
}

/** Reads a stored object, of which only the content is required. */
export function toLesson(
  object: JsonObject,
  json: string,
  idOf: (entry: Entry) => string,
): Lesson | undefined {
  const fields = withKnownNames(object);
  const content = asString(fields.content);
  const key = asString(fields.key);
  if (content.trim() === "") return undefined;
  const type = asString(fields.type).trim().toLowerCase().replace("_", "-") ||
    (LESSON_TYPES.find((name) => key.startsWith(`${name}-`)) ?? "learned");
  return {
    id: idOf({ type, content }),
    type,
    content,
    key,
    bead: asString(fields.bead).trim(),
    tags: typeof fields.tags === "string"
      ? fields.tags.split(/[\s,]+/).filter(Boolean)
      : asStrings(fields.tags),
    ts: toSeconds(fields.ts),
    files: asStrings(fields.files),
    json,
  };
}

/** The lesson as `--json` prints it: its id, and the stored fields in their usual form. */
export function toJson(lesson: Lesson): JsonObject {
  const { id, type, tags, ts, bead } = lesson;
  const stored = withKnownNames(asObject(JSON.parse(lesson.json)));
  return Object.assign({ id }, { ...stored, id, type, tags, ts: ts || (stored.ts ?? 0), bead });
}

const CUT_MARK = " [cut at 16 KB]";

/** The content within the size limit: cut at a character boundary, and marked, where longer. */
export function withinLimit(content: string): string {
  if (Buffer.byteLength(content) <= MAX_LESSON_BYTES) return content;
  const room = new Uint8Array(MAX_LESSON_BYTES - CUT_MARK.length);
  return content.slice(0, new TextEncoder().encodeInto(content, room).read) + CUT_MARK;
}
