import process from "node:process";
import { splitLines } from "../../store/lines.ts";

/** A run of whole lines. The index takes a file in, and lets go of it, chunk by chunk. */
export interface Chunk {
  bytes: Buffer;
  digest: string;
}

const USUAL_LINES = 64;
const MAX_CHUNK_BYTES = 256 * 1024;
/** Only every third byte is hashed, which is quicker and tells lines apart well enough. */
const STEP = 3;

/**
 * A chunk ends by the hash of its last line, so that adding or removing a line moves no other
 * chunk's ends.
 */
function endsChunk(line: Buffer): boolean {
  let hash = line.length;
  for (let at = 0; at < line.length; at += STEP) {
    hash = Math.imul(hash ^ (line[at] ?? 0), 0x01000193);
  }
  return (hash >>> 16) % USUAL_LINES === 0;
}

function toChunk(bytes: Buffer): Chunk {
  // A static import would slow each recall from an index that is up to date.
  return { bytes, digest: process.getBuiltinModule("node:crypto").hash("sha1", bytes) };
}

export function chunksOf(file: Buffer): Chunk[] {
  const pieces: Buffer[] = [];
  let start = 0;
  for (const { bytes, offset } of splitLines(file)) {
    const end = offset + bytes.length;
    if (end === file.length || end - start >= MAX_CHUNK_BYTES || endsChunk(bytes)) {
      pieces.push(file.subarray(start, end));
      start = end;
    }
  }
  return pieces.map(toChunk);
}
