import { readSync, statSync } from "node:fs";
import { withOpenFile } from "../support/files.ts";
import { asObjects, asString, isObject, type JsonObject, parseJson } from "../support/json.ts";

const CHUNK_BYTES = 256 * 1024;
const MAX_ROW_BYTES = 32 * 1024 * 1024;

export interface RowFilter {
  /** Says from a row's bytes whether it is worth parsing. */
  wants(line: Buffer): boolean;
  /** The offset to start at. A negative one counts from the end. */
  from?: number;
  /** No chunk is read from this offset on. */
  until?: number;
}

export function containing(...markers: string[]): RowFilter["wants"] {
  return (line) => markers.some((marker) => line.includes(marker));
}

/** Memory is taken only as far as a row reaches into it. */
let buffer: Buffer | undefined;

/**
 * Visits the rows of a JSONL transcript in bounded memory, and returns the offset after the last
 * whole one. A missing transcript has no rows, and a row past the limit is passed over.
 */
export function visitRows(
  path: string,
  { wants, from = 0, until = Infinity }: RowFilter,
  visit: (row: JsonObject) => void,
): number {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat?.isFile()) return 0;
  const visitLine = (line: Buffer): boolean => {
    const row = wants(line) && parseJson(line.toString().trim());
    if (isObject(row)) visit(row);
    return isObject(row);
  };
  return withOpenFile(path, "r", (file) => {
    const bytes = buffer ??= Buffer.allocUnsafeSlow(MAX_ROW_BYTES + CHUNK_BYTES);
    let offset = from < 0 ? Math.max(0, stat.size + from) : from;
    // The start of a row whose end is yet to be read.
    let held = 0;
    while (offset < until) {
      const count = readSync(file, bytes, held, CHUNK_BYTES, offset + held);
      // A last row without its line end is either complete, or still being written.
      if (count === 0) return offset + (held > 0 && visitLine(bytes.subarray(0, held)) ? held : 0);
      const chunk = bytes.subarray(0, held + count);
      let start = 0;
      for (let end = chunk.indexOf(0x0a, held); end >= 0; end = chunk.indexOf(0x0a, start)) {
        visitLine(chunk.subarray(start, end));
        start = end + 1;
      }
      if (chunk.length - start > MAX_ROW_BYTES) start = chunk.length;
      if (start > 0) bytes.copyWithin(0, start, chunk.length);
      offset += start;
      held = chunk.length - start;
    }
    return offset;
  });
}

export function readRows(path: string, filter: RowFilter): JsonObject[] {
  const rows: JsonObject[] = [];
  visitRows(path, filter, (row) => rows.push(row));
  return rows;
}

/** Message content is a text, or a list of blocks of which some hold text. */
export function textOf(content: unknown): string {
  return typeof content === "string"
    ? content
    : asObjects(content).map((block) => asString(block.text)).join("\n");
}
