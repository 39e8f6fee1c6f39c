import type { Lesson } from "../lesson/lesson.ts";
import { type Rule, ruleEntries, rulesInForce } from "../lesson/rules.ts";
import type { Store } from "./files.ts";
import { linesContaining } from "./lines.ts";
import { lessonIn, readLine } from "./parse_line.ts";
import { sourcesOf } from "./sources.ts";
import { isRetired, standingsOf } from "./standings.ts";

export interface RuledLesson {
  lesson: Lesson;
  rules: Rule[];
}

/** For each lesson, those of its lines that have rules. No other line is read. */
export function ruledVersions(files: Buffer[]): Map<string, Lesson[]> {
  const lines = files.flatMap((file) => [...linesContaining(file, '"rules')]);
  return Map.groupBy(lines.flatMap(({ bytes }) => lessonIn(readLine(bytes)) ?? []), ({ id }) => id);
}

export function ruledVersionsIn(store: Store): Map<string, Lesson[]> {
  return ruledVersions(sourcesOf(store).map((source) => source.read()));
}

/** The live lessons that have a rule in force, oldest first. */
export function readRuledLessons(store: Store): RuledLesson[] {
  const ruled = ruledVersionsIn(store);
  if (ruled.size === 0) return [];
  const standings = standingsOf(store);
  return [...ruled.values()].flatMap((versions) => {
    const [lesson] = versions;
    const rules = rulesInForce(ruleEntries(versions));
    return lesson && rules.length > 0 && !isRetired(standings.get(lesson.id))
      ? [{ lesson, rules }]
      : [];
  }).sort((a, b) => a.lesson.ts - b.lesson.ts);
}
