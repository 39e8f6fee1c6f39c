import { excerpt, printable } from "../support/text.ts";
import { maskKnownSecrets } from "./secrets/patterns.ts";

const SHOWN_LENGTH = 70;
/** Enough beyond the cut that it cannot halve a secret. */
const SCANNED_LENGTH = 600;

/** The start of a lesson's text as one line, without secrets. */
export function lessonStart(content: string): string {
  return excerpt(maskKnownSecrets(printable(content.slice(0, SCANNED_LENGTH))), SHOWN_LENGTH);
}
