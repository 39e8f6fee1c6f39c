import process from "node:process";
import { lessonId } from "../lesson/identity.ts";
import { type Lesson, toLesson } from "../lesson/lesson.ts";
import {
  asObject,
  isObject,
  type JsonObject,
  nestsDeeperThan,
  parseJson,
} from "../support/json.ts";
import { RETIRED } from "./files.ts";
import { isLessonFile, isRecordLine } from "./lesson_files.ts";
import { splitLines } from "./lines.ts";

export type ParsedLine =
  | { kind: "object"; object: JsonObject; json: string; doubleEncoded: boolean }
  | { kind: "blank" }
  | { kind: "conflict marker" }
  | { kind: "unreadable"; cause: string };

/** jj writes one side of a conflict as a diff, whose lines are no JSON. */
export const JJ_CONFLICT = "a conflict that jj left";

const MAX_LINE_BYTES = 1024 * 1024;
const MAX_NESTING = 64;

export function readLine(bytes: Buffer): ParsedLine {
  if (bytes.length > MAX_LINE_BYTES) return { kind: "unreadable", cause: "longer than 1 MB" };
  if (!process.getBuiltinModule("node:buffer").isUtf8(bytes)) {
    return { kind: "unreadable", cause: "not UTF-8" };
  }
  // Trimming also drops a byte order mark, which a merge can leave on any line.
  const text = bytes.toString().trim();
  if (text === "") return { kind: "blank" };
  if (/^(?:[<>|]{7}(?: |$)|={7}$)/.test(text)) return { kind: "conflict marker" };
  if (/^(?:%{7}|\+{7})(?: |$)/.test(text)) return { kind: "unreadable", cause: JJ_CONFLICT };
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

export function lessonIn(parsed: ParsedLine): Lesson | undefined {
  return parsed.kind === "object" ? toLesson(parsed.object, parsed.json, lessonId) : undefined;
}

/** Why a line is of no use to us, or undefined where it is fine. */
function problemIn(parsed: ParsedLine, lesson: Lesson | undefined): string | undefined {
  if (parsed.kind === "unreadable") return parsed.cause;
  if (parsed.kind !== "object" || lesson) return undefined;
  const { purged, withheld } = asObject(parsed.object.retirement);
  return purged || withheld ? undefined : 'no "content" text';
}

export interface StoreLine {
  file: string;
  /** From 1. */
  number: number;
  bytes: Buffer;
  parsed: ParsedLine;
  lesson?: Lesson;
  /** It records a retirement, or its undoing. */
  isRecord: boolean;
  /** Why the line cannot be used. */
  problem?: string;
}

export function toStoreLine(file: string, bytes: Buffer, number = 0): StoreLine {
  const parsed = readLine(bytes);
  const lesson = lessonIn(parsed);
  const isRecord = file === RETIRED || (isLessonFile(file) && isRecordLine(bytes));
  return { file, number, bytes, parsed, lesson, isRecord, problem: problemIn(parsed, lesson) };
}

export function* linesIn(file: string, content: Buffer): Generator<StoreLine> {
  let number = 0;
  for (const { bytes } of splitLines(content)) yield toStoreLine(file, bytes, ++number);
}

export function readLines(file: string, content: Buffer): StoreLine[] {
  return [...linesIn(file, content)];
}
