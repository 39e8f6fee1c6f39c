/** What a store's lines say. Nothing else decides which lessons and rules there are. */

import type { Lesson } from "../lesson/lesson.ts";
import { ARCHIVE } from "./files.ts";
import type { StoreLine } from "./parse_line.ts";
import {
  addRetirement,
  isRetired,
  lastSuccessor,
  readRecordOfLine,
  type Retirement,
} from "./retirements.ts";
import { latestRules, ruleEntries, type RuleEntry, ruleKey } from "./rule_entries.ts";

export interface Contents {
  /** Each lesson that is not retired, by id, oldest first. */
  lessons: Map<string, Lesson>;
  retirements: Map<string, Retirement>;
  /** The latest entry of each rule, on or off, by its lesson's id. */
  rules: Map<string, RuleEntry[]>;
  /** The ids of the lessons in the archive. */
  archived: Set<string>;
  unreadable: number;
}

/**
 * The lesson as it is in use, given its last line and its latest record, or undefined where it is not.
 * A merge can drop a restored lesson's line, so the record's copy counts too.
 */
export function liveLesson(
  line: Lesson | undefined,
  retirement: Retirement | undefined,
): Lesson | undefined {
  return isRetired(retirement) ? undefined : line ?? retirement?.lesson;
}

/** A rule that one branch put on a lesson goes to the wording that another branch gave it. */
function inheritRules({ rules, retirements }: Contents): void {
  for (const [id, entries] of [...rules]) {
    const recorded = retirements.get(id)?.lesson;
    const heir = lastSuccessor(retirements, id);
    if (!recorded || heir === id) continue;
    const passedOn = new Map(ruleEntries(recorded).map((rule) => [ruleKey(rule), rule.revision]));
    const later = entries.filter((rule) => rule.revision > (passedOn.get(ruleKey(rule)) ?? 0));
    if (later.length > 0) rules.set(heir, latestRules([...rules.get(heir) ?? [], ...later]));
  }
}

/**
 * Takes the archive's lines, then the active file's, then the retired file's. Of a lesson's lines the
 * last gives its fields. `keep` may trim each lesson, so that a large store fits in memory.
 */
export function fold(
  lines: Iterable<StoreLine>,
  keep = (lesson: Lesson): Lesson => lesson,
): Contents {
  const contents: Contents = {
    lessons: new Map(),
    retirements: new Map(),
    rules: new Map(),
    archived: new Set(),
    unreadable: 0,
  };
  const { lessons, retirements, rules, archived } = contents;
  for (const { file, bytes, lesson, isRecord, problem } of lines) {
    if (problem) contents.unreadable++;
    if (isRecord) addRetirement(retirements, readRecordOfLine(bytes));
    if (!lesson) continue;
    if (!isRecord) lessons.set(lesson.id, keep(lesson));
    if (file === ARCHIVE) archived.add(lesson.id);
    const own = lesson.json.includes('"rules') ? ruleEntries(lesson) : [];
    if (own.length > 0) rules.set(lesson.id, latestRules([...rules.get(lesson.id) ?? [], ...own]));
  }
  for (const retirement of retirements.values()) {
    const { id } = retirement;
    const live = liveLesson(lessons.get(id), retirement);
    if (!live) lessons.delete(id);
    else if (!lessons.has(id)) lessons.set(id, keep(live));
  }
  inheritRules(contents);
  return contents;
}
