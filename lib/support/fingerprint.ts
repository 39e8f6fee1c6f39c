import fnv1a from "@sindresorhus/fnv1a";

/** A short name for a text, for the files of our own state. Unlike SHA-256 it loads in no time. */
export function fingerprint(text: string): string {
  return fnv1a(text, { size: 64 }).toString(16);
}
