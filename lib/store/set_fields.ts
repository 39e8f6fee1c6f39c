/** Changes to a lesson's fields other than its text, so that its id stays. */

import defer * as jsonc from "jsonc-parser";
import type { Lesson } from "../lesson/lesson.ts";
import type { JsonObject } from "../support/json.ts";
import { changeLessonLines } from "./change_lines.ts";
import { foldRules, localFiles } from "./contents.ts";
import { ACTIVE } from "./files.ts";
import { addToJournal } from "./journal.ts";
import type { RuleEntry } from "./rule_entries.ts";
import type { Store } from "./store.ts";
import { isUnshared } from "./unshared.ts";
import { changeStore } from "./writer.ts";

/** The line with these fields set, edited as text so that the rest stays exact. */
export function withFields(json: string, fields: JsonObject): string {
  return Object.entries(fields).reduce(
    (text, [name, value]) => jsonc.applyEdits(text, jsonc.modify(text, [name], value, {})),
    json,
  );
}

/** Sets the fields that `change` gives for the lesson's rules. */
export function amend(
  store: Store,
  lesson: Lesson,
  change: (rules: RuleEntry[]) => JsonObject,
): void {
  changeStore(store, ({ append, waitsFor }) => {
    const fields = change(foldRules(localFiles(store)).rules.get(lesson.id) ?? []);
    const amended = ({ json }: Lesson): Buffer => Buffer.from(withFields(json, fields));
    const staysUnshared = isUnshared(store, lesson.id);
    const hasChanged = !waitsFor && changeLessonLines(store, [{ id: lesson.id, lesson }], amended);
    if (hasChanged) addToJournal(store, ACTIVE, [amended(lesson)]);
    else append(ACTIVE, [amended(lesson)], () => staysUnshared);
  });
}
