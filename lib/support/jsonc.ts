import type { ParseError } from "jsonc-parser";
import defer * as jsonc from "jsonc-parser";
import { isObject, type JsonObject } from "./json.ts";

/** The text with its byte order mark as a space, which keeps every offset as it is. */
export function blankBom(text: string): string {
  return text.replace(/^\ufeff/, " ");
}

/** Reads an object from JSON, with comments if `lenient`. An empty text is an empty object. */
export function parseObject(text: string, lenient: boolean): JsonObject {
  const errors: ParseError[] = [];
  const value: unknown = jsonc.parse(blankBom(text), errors, {
    allowEmptyContent: true,
    allowTrailingComma: lenient,
    disallowComments: !lenient,
  });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    throw new Error(
      `not valid UTF-8 JSON (${jsonc.printParseErrorCode(error.error)} on line ${line})`,
    );
  }
  if (value !== undefined && !isObject(value)) throw new Error("not a JSON object");
  return isObject(value) ? value : {};
}
