/** Changes to a lesson's fields other than its text, so that its id stays. */

import { applyEdits, modify } from "jsonc-parser";
import type { Lesson } from "../lesson/lesson.ts";
import { ruleEntries, type RuleEntry } from "../lesson/rules.ts";
import type { JsonObject } from "../support/json.ts";
import {
  ACTIVE,
  appendLines,
  ARCHIVE,
  LESSON_FILES,
  readStoreFile,
  rewriteLines,
  type Store,
} from "./files.ts";
import { candidateLines } from "./find_lines.ts";
import { splitLines } from "./lines.ts";
import { withWriteLock } from "./lock.ts";
import { lessonIn, readLine } from "./parse_line.ts";

/** Every line that the store has of a lesson, its records in the retired file too. */
export function versionsOf(store: Store, { id, content }: Lesson): Lesson[] {
  return LESSON_FILES.flatMap((name) => candidateLines(readStoreFile(store, name), [content]))
    .flatMap(({ bytes }) => lessonIn(readLine(bytes)) ?? []).filter((lesson) => lesson.id === id);
}

/** The line with these fields set, edited as text so that the rest stays exact. */
export function withFields(json: string, fields: JsonObject): string {
  return Object.entries(fields).reduce(
    (text, [name, value]) => applyEdits(text, modify(text, [name], value, {})),
    json,
  );
}

/** Sets the fields that `change` gives for the lesson's rules. Returns its line as it then is. */
export function amend(
  store: Store,
  lesson: Lesson,
  change: (rules: RuleEntry[]) => JsonObject,
): Buffer {
  return withWriteLock(store, () => {
    const fields = change(ruleEntries(versionsOf(store, lesson)));
    let amended: Buffer | undefined;
    for (const name of [ARCHIVE, ACTIVE]) {
      const file = readStoreFile(store, name);
      const changed = new Map<number, Buffer>();
      for (const { bytes, offset } of candidateLines(file, [lesson.content])) {
        const found = lessonIn(readLine(bytes));
        if (found?.id === lesson.id) {
          changed.set(offset, Buffer.from(withFields(found.json, fields)));
        }
      }
      if (changed.size === 0) continue;
      amended = [...changed.values()][0];
      rewriteLines(
        store,
        name,
        file,
        Array.from(splitLines(file), ({ bytes, offset }) => changed.get(offset) ?? bytes),
      );
    }
    if (amended) return amended;
    // A merge dropped the line of a restored lesson.
    const line = Buffer.from(withFields(lesson.json, fields));
    appendLines(store, ACTIVE, [line]);
    return line;
  });
}
