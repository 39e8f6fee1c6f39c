import { fingerprint } from "../../support/fingerprint.ts";

/** A file name for any text. A plain id stays readable, and nothing can become a path. */
export function safeName(text: string): string {
  return /^\w[\w.-]{0,127}$/.test(text) ? text : fingerprint(text);
}
