// process.stdin and process.stdout load the stream machinery, which costs a hook 2 ms.
import { readSync, writeSync } from "node:fs";
import { hasCode } from "./errors.ts";
import { pause } from "./time.ts";

const STALL_LIMIT_MS = 10_000;

/** Retries while a non-blocking descriptor is not ready. */
function whenReady(transfer: () => number, patienceMs: number): number {
  for (const giveUpAt = Date.now() + patienceMs;;) {
    try {
      return transfer();
    } catch (error) {
      // Windows reports the end of a pipe as an error.
      if (hasCode(error, "EOF")) return 0;
      if (!hasCode(error, "EAGAIN") || Date.now() > giveUpAt) throw error;
      pause(1);
    }
  }
}

/** All of standard input, or undefined as soon as it passes `maxBytes`. */
export function readStdin(maxBytes: number): Uint8Array | undefined {
  let bytes = new Uint8Array(16 * 1024);
  for (let length = 0; length <= maxBytes;) {
    if (length === bytes.length) {
      const larger = new Uint8Array(Math.min(length * 4, maxBytes + 1));
      larger.set(bytes);
      bytes = larger;
    }
    const read = (): number => readSync(0, bytes, length, bytes.length - length, null);
    const count = whenReady(read, STALL_LIMIT_MS);
    if (count === 0) return bytes.subarray(0, length);
    length += count;
  }
  return undefined;
}

/** Writes all of the text to standard output (1) or standard error (2). */
export function writeAll(descriptor: 1 | 2, text: string, patienceMs = STALL_LIMIT_MS): void {
  const bytes = new TextEncoder().encode(text);
  for (let written = 0; written < bytes.length;) {
    written += whenReady(() => writeSync(descriptor, bytes, written), patienceMs);
  }
}
