/** Two branches changed one lesson, and a merge kept both changes. Only a person knows which is right. */

import type { Lesson } from "../../lesson/lesson.ts";
import { describeRule } from "../../rules/rule.ts";
import { rulesInForce } from "../../rules/stored.ts";
import { isLessonFile } from "../../store/lesson_files.ts";
import type { StoreLine } from "../../store/parse_line.ts";
import {
  isPurged,
  isRetired,
  lastSuccessor,
  readRecordOfLine,
  type Retirement,
} from "../../store/retirements.ts";
import { latestRules, ruleEntries, type RuleEntry, ruleKey } from "../../store/rule_entries.ts";
import { type Concern, preview } from "./concerns.ts";

/** The lines on which a merge can leave a race, by their lesson's id. */
export class RaceFinder {
  private readonly records = new Map<string, Retirement[]>();
  private readonly lines = new Map<string, StoreLine[]>();
  private readonly retirements: Map<string, Retirement>;

  constructor(retirements: Map<string, Retirement>) {
    this.retirements = retirements;
  }

  see(line: StoreLine): void {
    const record = line.isRecord && readRecordOfLine(line.bytes);
    const { lesson } = line;
    if (record) this.records.set(record.id, [...this.records.get(record.id) ?? [], record]);
    else if (lesson && (this.retirements.has(lesson.id) || lesson.json.includes('"rules'))) {
      this.lines.set(lesson.id, [...this.lines.get(lesson.id) ?? [], line]);
    }
  }

  found(live: Map<string, Lesson>): Concern[] {
    const { retirements } = this;
    const betweenRecords = [...this.records].flatMap(([id, records]) => {
      const latest = records.filter(({ revision }) => revision === retirements.get(id)?.revision);
      const successors = new Set(
        latest.map(({ replacedBy }) => lastSuccessor(retirements, replacedBy)),
      );
      const [newest, ...rivals] = [...successors].flatMap((successor) => live.get(successor) ?? [])
        .sort((a, b) => b.ts - a.ts);
      if (!newest) return [];
      const dropped = latest.filter(({ replacedBy }) => !replacedBy);
      return [
        ...rivals.map((rival) => rivalReplacement(id, rival, newest)),
        ...dropped.length > 0 ? [droppedAndReworded(id, newest, dropped.some(isPurged))] : [],
      ];
    });
    const betweenLines = [...this.lines].flatMap(([id, lines]) => {
      const retirement = retirements.get(id);
      // A lesson's own file takes the place of its line in the three files, which stays as it was.
      const own = lines.filter(({ file }) => isLessonFile(file));
      const lessons = (own.length > 0 ? own : lines).flatMap(({ lesson }) => lesson ?? []);
      return retirement && isRetired(retirement)
        ? retiredAndChanged(retirement, lessons)
        : rivalRules(lessons);
    });
    return [...betweenRecords, ...betweenLines];
  }
}

function rivalReplacement(old: string, rival: Lesson, newest: Lesson): Concern {
  return {
    kind: "rival replacements",
    id: rival.id,
    detail: `"${preview(rival)}" and ${newest.id} "${
      preview(newest)
    }" both replace ${old}. Keep one`,
    command: `hardwon forget ${rival.id}`,
    other: newest.id,
    alternative: `hardwon forget ${newest.id}`,
  };
}

function droppedAndReworded(old: string, successor: Lesson, wasPurged: boolean): Concern {
  const { id } = successor;
  return {
    kind: wasPurged ? "purged and reworded" : "rival changes",
    id,
    // The new wording of a purged lesson may still hold its secret.
    detail: wasPurged
      ? `rewords ${old}, which another branch purged. It may hold the same secret`
      : `rewords ${old}, which another branch forgot. It is in use: ${preview(successor)}`,
    command: `hardwon forget ${wasPurged ? "--purge " : ""}${id}`,
    alternative: `hardwon restore ${id}`,
  };
}

/** A line that is still there beside its retirement, with something that the record does not know. */
function retiredAndChanged(retirement: Retirement, lines: Lesson[]): Concern[] {
  const { id, lesson: recorded, replacedBy, isWithheld } = retirement;
  const known = new Map(
    (recorded ? ruleEntries(recorded) : []).map((rule) => [ruleKey(rule), rule.revision]),
  );
  const hasLaterRule = lines.flatMap(ruleEntries).some((rule) =>
    rule.revision > (known.get(ruleKey(rule)) ?? 0)
  );
  // A successor inherits a later rule.
  const isRace = isWithheld || (recorded && !replacedBy && hasLaterRule);
  const what = isWithheld ? "recorded it" : "changed its rules";
  return isRace && lines[0]
    ? [{
      kind: "rival changes",
      id,
      detail: `is retired, but another branch ${what}: ${preview(lines[0])}`,
      command: `hardwon forget ${id}`,
      alternative: `hardwon restore ${id}`,
    }]
    : [];
}

function rivalRules(lines: Lesson[]): Concern[] {
  const id = lines[0]?.id;
  return [...Map.groupBy(lines.flatMap(ruleEntries), ruleKey).values()].flatMap(
    (versions): Concern[] => {
      const latest = latestRules(versions);
      // A first version beside a later one is only the line that a union merge brought back.
      const changed = versions.filter(({ revision }) =>
        revision > 1 || revision === latest[0]?.revision
      );
      const effectOf = (entry: RuleEntry): string => rulesInForce([entry]).map(describeRule).join();
      const [inForce = ""] = latest.map(effectOf);
      const other = changed.map(effectOf).find((effect) => effect !== inForce);
      if (other === undefined) return [];
      const named = (effect: string): string =>
        effect ||
        `--off ${
          rulesInForce(versions).slice(0, 1).map(({ on, pattern }) =>
            describeRule({ on, pattern, level: "remind" })
          )
        }`;
      return [{
        kind: "rival changes",
        id,
        detail: `has two versions of a rule. The first of these is in force`,
        command: `hardwon rules ${id} ${named(inForce)}`,
        alternative: `hardwon rules ${id} ${named(other)}`,
      }];
    },
  );
}
