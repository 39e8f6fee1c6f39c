import { existsSync } from "node:fs";
import { MAX_LESSON_BYTES, withinLimit } from "../lesson/lesson.ts";
import { fileMentions, isOneFile, isProjectPath } from "../lesson/mentions.ts";
import type { Entry } from "../lesson/prefixes.ts";
import { tagsFor } from "../lesson/tags.ts";
import { withoutTrailingShell } from "../lesson/trailing_shell.ts";
import { redact, redactWithin } from "../secrets/redact.ts";
import { asObject, asStrings, type JsonObject } from "../support/json.ts";
import { join } from "../support/paths.ts";
import { head } from "../support/text.ts";

/** A lesson that is yet to be stored. */
export interface Draft extends Entry {
  bead: string;
  ts: number;
  /** It is a line of another store, which Lavra's capture may have written. */
  mayHaveTrailingShell?: boolean;
  /** Tags besides those that the content gives. */
  tags?: string[];
  /** Further fields to store. They take the place of those that we would derive. */
  fields?: JsonObject;
}

/** A draft that is safe to write. */
export interface CleanDraft extends Entry {
  /** Every field but the type and the content. */
  fields: JsonObject;
  /** As it was given, which is how Lavra's hooks would have stored it. */
  original: Entry;
  redacted: boolean;
  cut: boolean;
}

/** Redacts the draft, brings it within the size limit, and derives its tags and files. */
export function cleanDraft(draft: Draft, checkout: string): CleanDraft {
  const isUnredacted = draft.fields?.redact === false;
  const original = { type: draft.type, content: draft.content.trim() };
  // Redacted before it is cut, and with room to spare, so that the cut cannot halve a secret.
  const scanned = head(original.content, 2 * MAX_LESSON_BYTES);
  const masked = isUnredacted ? scanned : redact(scanned);
  const isWhole = scanned === original.content;
  const content = withinLimit(isWhole ? masked : masked.padEnd(MAX_LESSON_BYTES + 1));
  const files = fileMentions(content.replace(/(?<=\w)\\(?=\w)/g, "/"))
    .filter((path) => isOneFile(path) && isProjectPath(path) && existsSync(join(checkout, path)));
  const given = { tags: draft.tags, bead: draft.bead, ...draft.fields };
  const safe: JsonObject = isUnredacted ? given : asObject(redactWithin(given));
  const looksLikeShell =
    withoutTrailingShell({ content, isVerbatim: draft.mayHaveTrailingShell ?? false }) !==
      undefined;
  const redacted = masked !== scanned || JSON.stringify(safe) !== JSON.stringify(given);
  // A key that came with the lesson is a slug of its text, and so of any secret in it.
  const { tags, key, ...others } = safe;
  const fields = {
    ...(key && !redacted ? { key } : {}),
    source: "user",
    tags: [...new Set([...tagsFor(draft.type, content), ...asStrings(tags)])],
    ts: draft.ts,
    ...others,
    ...(files.length > 0 && !others.files ? { files } : {}),
    ...(looksLikeShell ? { verbatim: true } : {}),
  };
  return { type: draft.type, content, fields, original, redacted, cut: content !== masked };
}
