/** What makes two errors the same. */

import { fingerprint } from "../support/fingerprint.ts";
import { PLACE, SHELL_PREFIX } from "./forms.ts";
import type { Diagnostic } from "./generic.ts";

/** Raise it with any change below, since stored signatures then mean something else. */
const VERSION = 1;

/** What differs from one day, machine or shell to the next, and what stands in its place. */
const PARTICULARS: [form: RegExp, replacement: string][] = [
  [SHELL_PREFIX, ""],
  [PLACE, ""],
  [/\b[A-Za-z]:[\\/](?:[^\s'"`\\/:]+[\\/])*/g, "/any/"],
  [/^.*The term '([^']+)' is not recognized.*/, "$1: command not found"],
  // The folder or glob is dropped, since these errors have one cause whichever it is.
  [/^cd:.*no such file or directory.*/i, "cd: no such file or directory"],
  [/^no matches found: .*/, "no matches found"],
  [/^\d+:\d+ +|\(?\b(?:lines?|column|pid) \d+\)?/g, ""],
  [/(?:\b(?:from|in|at) ['"`]?|\[)[~/][^\s'"`\]]+['"`\]]?/g, ""],
  [/(?<![^\s'"`(=])(?:file:\/\/|~)?\/(?:[^\s'"`/:]+\/)+/g, ""],
  [/(?<=\.[a-z]{1,4})(?::\d+)+\b|\(\d+,\d+\)/g, ""],
  [/\b\d{4}-\d\d-\d\d[\w:.+-]*|\b\d\d:\d\d:\d\d\S*|\b\d+(?:\.\d+)? ?(?:[mµn]?s|seconds?)\b/g, ""],
  [/\b(?:0x[\da-f]+|[\da-f]{8}-[\da-f-]{27}|(?=[a-f]*\d)[\da-f]{7,}|tmp[.\w-]{6,})\b/gi, ""],
];

export function normalize(text: string): string {
  return PARTICULARS.reduce((rest, [form, replacement]) => rest.replace(form, replacement), text);
}

/** A number by itself is a count or an id, unless it is a status, a code or a well-known port. */
const COUNT =
  /(?<!(?:status|code|errno|error|signal|port|http|returned|response|localhost|127\.0\.0\.1)\W{0,3}|\w)(?![45]\d\d\W+[a-z])\d+(?:\.\d+)*\b|\b\d{5,}\b/g;
/** Each shell words these errors in its own order, so their words are sorted. */
const SHELL_ERROR = /not found|no such file|permission denied/;

export function wordsOf(text: string): string[] {
  const general = normalize(text).toLowerCase().replace(COUNT, "").replace(
    /^(?:error|fatal): /,
    "",
  );
  const words: string[] = general.match(/[\p{L}\p{N}]+/gu) ?? [];
  return SHELL_ERROR.test(general) ? words.filter((word) => word !== "command").sort() : words;
}

/** A test that fails one of its checks is known by its name, whatever it got this time. */
export function signatureOf(
  { text, test, hasOwnCause }: Pick<Diagnostic, "text" | "test" | "hasOwnCause">,
): string {
  return `${VERSION}-${fingerprint(test && !hasOwnCause ? test : wordsOf(text).join(" "))}`;
}

/** Release 0.3.0 stored every failure of a test under the test's name. */
export function signatureOfTest({ test }: Diagnostic): string | undefined {
  return test && signatureOf({ text: "", test });
}
