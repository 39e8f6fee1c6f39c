import type { Lesson } from "../lesson/lesson.ts";
import { type Rule, ruleEntries, rulesInForce } from "../lesson/rules.ts";
import { readStoreFile, RETIRED, type Store } from "./files.ts";
import { linesContaining } from "./lines.ts";
import { lessonIn, readLine } from "./parse_line.ts";
import { sourcesOf } from "./sources.ts";
import { isRetired, readStandings } from "./standings.ts";

export interface RuledLesson {
  lesson: Lesson;
  rules: Rule[];
}

/** The live lessons that have a rule in force, oldest first. It reads only the lines with rules. */
export function readRuledLessons(store: Store): RuledLesson[] {
  const lines = sourcesOf(store).flatMap((source) => [...linesContaining(source.read(), '"rules')])
    .flatMap(({ bytes }) => lessonIn(readLine(bytes)) ?? []);
  if (lines.length === 0) return [];
  const standings = readStandings(readStoreFile(store, RETIRED));
  return [...Map.groupBy(lines, ({ id }) => id).values()].flatMap((versions) => {
    const [lesson] = versions;
    const rules = rulesInForce(ruleEntries(versions));
    return lesson && rules.length > 0 && !isRetired(standings.get(lesson.id))
      ? [{ lesson, rules }]
      : [];
  }).sort((a, b) => a.lesson.ts - b.lesson.ts);
}
