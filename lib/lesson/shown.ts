/** A lesson as it is shown, to a person or a model. */
import { redact, redactWithin } from "../secrets/redact.ts";
import { asObject, type JsonObject, parseJson, stringsIn } from "../support/json.ts";
import { excerpt, printable } from "../support/text.ts";
import { plainKey } from "./identity.ts";
import { type Lesson, storedFields } from "./lesson.ts";
import { ownText } from "./trailing_shell.ts";

const START_LENGTH = 70;
/** Redaction reads this much, which is far enough past any cut to see a whole secret. */
const SCANNED_LENGTH = 600;

/** Another tool may have stored a secret, so text is redacted on its way out too. */
function safe({ isUnredacted }: Lesson, text: string): string {
  return isUnredacted ? printable(text) : redact(printable(text));
}

/** All of its stored text. */
export function shownContent(lesson: Lesson): string {
  return safe(lesson, lesson.content);
}

/** The lesson's text without Lavra's trailing shell text, as a model gets it. */
export function shownText(lesson: Lesson): string {
  return safe(lesson, ownText(lesson));
}

/** The start of its own words, as one line. */
export function lessonStart(lesson: Lesson, length = START_LENGTH): string {
  return excerpt(safe(lesson, ownText(lesson).slice(0, length + SCANNED_LENGTH)), length);
}

export function hasSecret({ isUnredacted, json }: Lesson): boolean {
  return !isUnredacted && stringsIn(parseJson(json)).some((text) => redact(text) !== text);
}

/** The lesson as `--json` prints it: its id, and the stored fields in their usual form. */
export function toJson(lesson: Lesson): JsonObject {
  const { id, type, tags, ts, bead } = lesson;
  const stored = storedFields(lesson);
  const fields = Object.assign({ id }, {
    ...stored,
    id,
    type,
    tags,
    ts: ts || (stored.ts ?? 0),
    bead,
    personal: lesson.isPersonal,
    unshared: lesson.isUnshared,
  });
  if (!hasSecret(lesson)) return fields;
  // The key is a slug of the text, and so of any secret in it.
  return {
    ...asObject(redactWithin(fields)),
    key: plainKey({ type, content: redact(lesson.content) }),
  };
}
