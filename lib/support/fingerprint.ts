/**
 * A short name for a text, for the files of our own state: two 32-bit FNV-1a hashes. Loading any
 * hash library costs a hook more than the rest of its quick path.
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
