/** Changes to a lesson's fields other than its text, so that its id stays. */

import { applyEdits, modify } from "jsonc-parser";
import type { Lesson } from "../lesson/lesson.ts";
import { ruleEntries, type RuleEntry } from "../rules/stored.ts";
import type { JsonObject } from "../support/json.ts";
import { changeStore } from "./change.ts";
import { copyEntries } from "./copy/entries.ts";
import { dropIfPossible, keepInCopy } from "./copy/keep.ts";
import { ACTIVE, ARCHIVE, readStoreFile, rewriteLines, type Store } from "./files.ts";
import { candidateLines } from "./find_lines.ts";
import { unlikeRemoved } from "./git/revived.ts";
import { splitLines } from "./lines.ts";
import { lessonIn, readLine } from "./parse_line.ts";
import { ruledVersionsIn } from "./ruled_lessons.ts";

/** The line with these fields set, edited as text so that the rest stays exact. */
export function withFields(json: string, fields: JsonObject): string {
  return Object.entries(fields).reduce(
    (text, [name, value]) => applyEdits(text, modify(text, [name], value, {})),
    json,
  );
}

/** Returns the lesson's line as it then is, if the file has one. */
function amendIn(
  store: Store,
  name: string,
  lesson: Lesson,
  fields: JsonObject,
): Buffer | undefined {
  const file = readStoreFile(store, name);
  const changed = new Map<number, Buffer>();
  for (const { bytes, offset } of candidateLines(file, [lesson.content])) {
    const found = lessonIn(readLine(bytes));
    if (found?.id === lesson.id) {
      const [line = bytes] = unlikeRemoved(store, [Buffer.from(withFields(found.json, fields))]);
      changed.set(offset, line);
    }
  }
  if (changed.size === 0) return undefined;
  const lines = Array.from(splitLines(file), ({ bytes, offset }) => changed.get(offset) ?? bytes);
  rewriteLines(store, name, file, lines);
  return [...changed.values()][0];
}

/** Sets the fields that `change` gives for the lesson's rules. */
export function amend(
  store: Store,
  lesson: Lesson,
  change: (rules: RuleEntry[]) => JsonObject,
): void {
  changeStore(store, ({ append, waitsFor }) => {
    const fields = change(ruleEntries(ruledVersionsIn(store).get(lesson.id) ?? []));
    const names = waitsFor ? [] : [ARCHIVE, ACTIVE];
    const [amended] = names.flatMap((name) => amendIn(store, name, lesson, fields) ?? []);
    const earlier = new Set(
      copyEntries(store).filter(({ file, id }) => file === ACTIVE && id === lesson.id).map((
        { line },
      ) => line),
    );
    const line = amended ?? Buffer.from(withFields(lesson.json, fields));
    earlier.delete(String(line));
    if (amended) keepInCopy(store, ACTIVE, [line]);
    else append(ACTIVE, [line]);
    dropIfPossible(store, (entry) => earlier.has(entry.line));
  });
}
