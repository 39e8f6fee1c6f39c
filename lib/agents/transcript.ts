import { fstatSync, readSync, statSync } from "node:fs";
import { withOpenFile } from "../support/files.ts";
import { asObjects, asString, isObject, type JsonObject, parseJson } from "../support/json.ts";

const CHUNK_BYTES = 256 * 1024;
const MAX_ROW_BYTES = 32 * 1024 * 1024;

export interface RowFilter {
  /** Only rows that contain one of these texts are parsed. */
  markers: string[];
  /** The offset to start at. A negative one counts from the end. */
  from?: number;
  /** No chunk is read from this offset on. */
  until?: number;
}

/**
 * Visits the rows of a JSONL transcript in bounded memory, and returns the offset after the last
 * whole one. A missing transcript has no rows.
 */
export function visitRows(
  path: string,
  filter: RowFilter,
  visit: (row: JsonObject) => void,
): number {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return 0;
  return withOpenFile(path, "r", (file) => {
    const { size } = fstatSync(file);
    const { markers, from = 0, until = Infinity } = filter;
    let offset = from < 0 ? Math.max(0, size + from) : from;
    let capacity = CHUNK_BYTES;
    while (offset < Math.min(size, until)) {
      const chunk = Buffer.allocUnsafe(Math.min(capacity, size - offset));
      const read = chunk.subarray(0, readSync(file, chunk, 0, chunk.length, offset));
      const isLast = read.length < capacity;
      const whole = read.lastIndexOf(0x0a) + 1;
      const usable = read.subarray(0, isLast ? read.length : whole);
      let endsInRow = false;
      if (markers.some((marker) => usable.includes(marker))) {
        for (const line of usable.toString().split("\n")) {
          const row = markers.some((marker) => line.includes(marker))
            ? parseJson(line.trim())
            : null;
          endsInRow = isObject(row);
          if (isObject(row)) visit(row);
        }
      }
      // A last row without its line end is either complete, or still being written.
      if (isLast) return offset + (endsInRow ? read.length : whole);
      if (whole > 0) offset += whole;
      else if (capacity < MAX_ROW_BYTES) capacity *= 4;
      else offset += read.length;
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
