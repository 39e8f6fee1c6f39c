import type { Lesson } from "../lesson/lesson.ts";
import { type RuledLesson, ruleKey } from "../rules/rule.ts";
import { ruleEntries, rulesInForce } from "../rules/stored.ts";
import { readStore } from "./contents.ts";
import type { Store } from "./files.ts";
import { linesContaining } from "./lines.ts";
import { lessonIn, readLine } from "./parse_line.ts";
import { isRetired, lastSuccessor, type Retirement, retirementsOf } from "./retirements.ts";
import { sourcesOf } from "./sources.ts";

/** For each lesson, those of its lines that have rules. No other line is read. */
export function ruledVersions(files: Buffer[]): Map<string, Lesson[]> {
  const lines = files.flatMap((file) => [...linesContaining(file, '"rules')]);
  return Map.groupBy(lines.flatMap(({ bytes }) => lessonIn(readLine(bytes)) ?? []), ({ id }) => id);
}

/** A rule that one branch put on a lesson goes to the wording that another branch gave it. */
export function withInheritedRules(
  ruled: Map<string, Lesson[]>,
  retirements: Map<string, Retirement>,
  lessonOf: (id: string) => Lesson | undefined,
): Map<string, Lesson[]> {
  const all = new Map(ruled);
  for (const [id, versions] of ruled) {
    const recorded = retirements.get(id)?.lesson;
    const heir = lastSuccessor(retirements, id);
    if (!recorded || heir === id) continue;
    const settled = new Map(ruleEntries([recorded]).map((rule) => [ruleKey(rule), rule.revision]));
    const rules = ruleEntries(versions).filter((rule) =>
      rule.revision > (settled.get(ruleKey(rule)) ?? 0)
    );
    const lesson = rules.length > 0 ? lessonOf(heir) : undefined;
    if (lesson) {
      all.set(heir, [...all.get(heir) ?? [], { ...lesson, json: JSON.stringify({ rules }) }]);
    }
  }
  return all;
}

export function ruledVersionsIn(store: Store): Map<string, Lesson[]> {
  const ruled = ruledVersions(sourcesOf(store).map((source) => source.read()));
  let lessons: Lesson[] | undefined;
  return ruled.size === 0 ? ruled : withInheritedRules(
    ruled,
    retirementsOf(store),
    (id) => (lessons ??= readStore(store).lessons).find((lesson) => lesson.id === id),
  );
}

/** The live lessons that have a rule in force, oldest first. */
export function readRuledLessons(store: Store): RuledLesson[] {
  const ruled = ruledVersionsIn(store);
  if (ruled.size === 0) return [];
  const retirements = retirementsOf(store);
  return [...ruled.values()].flatMap((versions) => {
    const [lesson] = versions;
    const rules = rulesInForce(ruleEntries(versions));
    return lesson && rules.length > 0 && !isRetired(retirements.get(lesson.id))
      ? [{ lesson, rules }]
      : [];
  }).sort((a, b) => a.lesson.ts - b.lesson.ts);
}
