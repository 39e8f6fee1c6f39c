import { lessonId } from "../lesson/identity.ts";
import { type Lesson, toLesson } from "../lesson/lesson.ts";
import {
  asObject,
  isObject,
  type JsonObject,
  nestsDeeperThan,
  parseJson,
} from "../support/json.ts";

export type Reading =
  | { kind: "object"; object: JsonObject; json: string; doubleEncoded: boolean }
  | { kind: "blank" }
  | { kind: "conflict marker" }
  | { kind: "unreadable"; cause: string };

const MAX_LINE_BYTES = 1024 * 1024;
const MAX_NESTING = 64;

export function readLine(bytes: Buffer): Reading {
  if (bytes.length > MAX_LINE_BYTES) return { kind: "unreadable", cause: "longer than 1 MB" };
  if (!process.getBuiltinModule("node:buffer").isUtf8(bytes)) {
    return { kind: "unreadable", cause: "not UTF-8" };
  }
  // Trimming also drops a byte order mark, which a merge can leave on any line.
  const text = bytes.toString().trim();
  if (text === "") return { kind: "blank" };
  if (/^(?:[<>|]{7}(?: |$)|={7}$)/.test(text)) return { kind: "conflict marker" };
  const outer = parseJson(text);
  const json = typeof outer === "string" ? outer.trim() : text;
  const object = typeof outer === "string" ? parseJson(json) : outer;
  if (!isObject(object)) {
    if (text.includes("}\r{")) return { kind: "unreadable", cause: "lines that end in CR alone" };
    return { kind: "unreadable", cause: text.includes("\0") ? "not UTF-8" : "not a JSON object" };
  }
  if (nestsDeeperThan(object, MAX_NESTING)) {
    return { kind: "unreadable", cause: "nested too deeply" };
  }
  // Inside valid JSON a raw line break is only spacing.
  return {
    kind: "object",
    object,
    json: json.replace(/[\r\n]/g, " "),
    doubleEncoded: json !== text,
  };
}

export function lessonIn(reading: Reading): Lesson | undefined {
  return reading.kind === "object" ? toLesson(reading.object, reading.json, lessonId) : undefined;
}

/** Why a line is of no use to us, or undefined where it is fine. */
export function problemIn(reading: Reading, lesson: Lesson | undefined): string | undefined {
  if (reading.kind === "unreadable") return reading.cause;
  if (reading.kind !== "object" || lesson) return undefined;
  return asObject(reading.object.retirement).purged ? undefined : 'no "content" text';
}
