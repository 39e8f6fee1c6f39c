// node:crypto would add about 5 ms to the start of every process that hashes. These add 0.6 ms, so
// they are deferred: a recall from a warm index hashes nothing.
import defer * as sha2 from "@noble/hashes/sha2.js";
import defer * as bytes from "@noble/hashes/utils.js";

/** The first 12 hex digits of the text's SHA-256. */
export function shortHash(text: string): string {
  return bytes.bytesToHex(sha2.sha256(bytes.utf8ToBytes(text)).subarray(0, 6));
}
