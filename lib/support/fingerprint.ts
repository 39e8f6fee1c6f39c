/**
 * A short name for a text, for the files of our own state: two 32-bit hashes in the manner of
 * FNV-1a. A hash library would be loaded at the start of every hook.
 */
export function fingerprint(text: string): string {
  return [0x01000193, 0x5bd1e995].map((multiplier) => {
    let hash = 0x811c9dc5;
    for (let at = 0; at < text.length; at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), multiplier);
    }
    return (hash >>> 0).toString(16).padStart(8, "0");
  }).join("");
}
