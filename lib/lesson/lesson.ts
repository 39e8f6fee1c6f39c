import { asObject, asString, asStrings, type JsonObject, parseJson } from "../support/json.ts";
import { toSeconds, unlessFuture } from "../support/time.ts";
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
  /** Its `files` are the paths that its document applies to. */
  isScoped: boolean;
  /** It came from another store, so the files that it names are that project's. */
  isFromOtherStore: boolean;
  /** The documents that it was imported from. Another store's are that project's. */
  documents: string[];
  /** The error that it is about, and how many sessions had had that when it was recorded. */
  error?: { signature: string; sessions: number };
  /** A person has said that it holds no secret. */
  isUnredacted: boolean;
  /** It cannot have come from Lavra's capture, and so has no shell text after it. */
  isVerbatim: boolean;
  /** It is kept out of every tracked file. */
  isPrivate: boolean;
  /** It comes from the user's own store. No stored field says so. */
  isPersonal?: boolean;
  /** Only this clone's journal has it. No stored field says so. */
  isUnshared?: boolean;
  /** Its rules as the options that set them, where a reader has looked them up. */
  ruleTexts?: string[];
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

/** A stored session count is capped, since a cloned repository could claim any number. */
export const MAX_SESSIONS = 9;

function toError({ id, sessions }: JsonObject): Lesson["error"] {
  const count = Math.min(MAX_SESSIONS, Math.max(1, Math.floor(Number(sessions)) || 1));
  return typeof id === "string" ? { signature: id, sessions: count } : undefined;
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
    ts: unlessFuture(toSeconds(fields.ts)),
    files: asStrings(fields.files),
    isScoped: fields.scoped === true,
    isFromOtherStore: fields.imported === true,
    documents: asStrings([fields.document, fields.also_in].flat()),
    error: toError(asObject(fields.error)),
    isUnredacted: fields.redact === false,
    isVerbatim: fields.verbatim === true || !["", "user"].includes(asString(fields.source)),
    isPrivate: fields.private === true,
    json,
  };
}

export function storedFields({ json }: Lesson): JsonObject {
  return withKnownNames(asObject(parseJson(json)));
}

const CUT_MARK = " [cut at 16 KB]";

/** The content within the size limit: cut at a character boundary, and marked, where longer. */
export function withinLimit(content: string): string {
  if (Buffer.byteLength(content) <= MAX_LESSON_BYTES) return content;
  const room = new Uint8Array(MAX_LESSON_BYTES - CUT_MARK.length);
  return content.slice(0, new TextEncoder().encodeInto(content, room).read) + CUT_MARK;
}
