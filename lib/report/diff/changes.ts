/** How two states of a store differ. Which file a lesson is in is no part of its state. */

import type { Lesson } from "../../lesson/lesson.ts";
import { type Rivals, rivalsAmong } from "../../lesson/rivals.ts";
import { type RuleDifference, ruleDifferences } from "../../rules/compare.ts";
import type { Rule } from "../../rules/rule.ts";
import { rulesInForce } from "../../rules/stored.ts";
import { storeLines } from "../../store/contents.ts";
import type { FileReader } from "../../store/files.ts";
import { fold } from "../../store/fold.ts";
import { isPurged, isRetired, lastSuccessor, type Retirement } from "../../store/retirements.ts";
import type { JsonObject } from "../../support/json.ts";

export interface State {
  lessons: Map<string, Lesson>;
  retirements: Map<string, Retirement>;
  rules: Map<string, Rule[]>;
  settings: JsonObject;
}

export interface Changes {
  added: Lesson[];
  replaced: { old: Lesson; by: Lesson }[];
  /** Their text is the same, but not their bead, their date or whether they are redacted. */
  amended: { old: Lesson; now: Lesson }[];
  retired: { lesson: Lesson; reason?: string }[];
  /** Lessons that quote one error with different fixes, of which at least one is new. */
  rivals: Rivals[];
  /** Their lines were deleted, with no record. */
  deleted: Lesson[];
  /** Only their ids, since their text must not be spread. */
  purged: string[];
  rules: RuleDifference[];
  /** Values as JSON, and undefined where one is not set. */
  settings: { name: string; old?: string; now?: string }[];
}

const NONE: string[] = [];

export function stateOf(read: FileReader, settings: JsonObject): State {
  // The raw lines are dropped, so that two large stores fit in memory.
  const { lessons, retirements, rules } = fold(
    storeLines(read),
    (lesson) => ({ ...lesson, json: "", key: "", tags: NONE, files: NONE, documents: NONE }),
  );
  return {
    settings,
    retirements,
    lessons,
    rules: new Map([...rules].map(([id, entries]) => [id, rulesInForce(entries)])),
  };
}

export function changesBetween(before: State, after: State): Changes {
  const changes: Changes = {
    added: [],
    replaced: [],
    amended: [...after.lessons.values()].flatMap((now) => {
      const old = before.lessons.get(now.id);
      return old &&
          (old.bead !== now.bead || old.ts !== now.ts || old.isUnredacted !== now.isUnredacted)
        ? [{ old, now }]
        : [];
    }),
    retired: [],
    rivals: rivalsAmong(after.lessons.values())
      .filter(({ older, newer }) => !before.lessons.has(older.id) || !before.lessons.has(newer.id)),
    deleted: [],
    purged: [],
    rules: [],
    settings: Object.keys({ ...before.settings, ...after.settings })
      .map((name) => ({
        name,
        old: JSON.stringify(before.settings[name]),
        now: JSON.stringify(after.settings[name]),
      }))
      .filter(({ old, now }) => old !== now),
  };
  for (const old of before.lessons.values().filter(({ id }) => !after.lessons.has(id))) {
    const retirement = after.retirements.get(old.id);
    const by = after.lessons.get(lastSuccessor(after.retirements, old.id));
    if (isPurged(retirement)) changes.purged.push(old.id);
    else if (by) changes.replaced.push({ old, by });
    else if (isRetired(retirement)) {
      changes.retired.push({ lesson: old, reason: retirement?.reason });
    } else changes.deleted.push(old);
  }
  const successors = new Set(changes.replaced.map(({ by }) => by.id));
  changes.added = [...after.lessons.values()].filter(({ id }) =>
    !before.lessons.has(id) && !successors.has(id)
  );
  changes.rules = rulesBetween(before, after).filter(({ lesson }) =>
    !changes.purged.includes(lesson.id)
  );
  return changes;
}

/** A lesson's rules are compared with those of the wordings that it replaced. */
function rulesBetween(before: State, after: State): RuleDifference[] {
  const rulesOf = ({ lessons, rules }: State, id: string): Rule[] =>
    lessons.has(id) ? rules.get(id) ?? [] : [];
  const forebears = Map.groupBy(before.rules.keys(), (id) => lastSuccessor(after.retirements, id));
  return [...new Set([...after.rules.keys(), ...forebears.keys()])].flatMap((id) => {
    const earlier = forebears.get(id) ?? [];
    const lesson = after.lessons.get(id) ??
      earlier.flatMap((old) => before.lessons.get(old) ?? [])[0];
    return lesson
      ? ruleDifferences(lesson, earlier.flatMap((old) => rulesOf(before, old)), rulesOf(after, id))
      : [];
  });
}
