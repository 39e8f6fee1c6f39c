/** What a store takes over from another that it has imported before. What was changed here stays. */

import { type Lesson, storedFields } from "../lesson/lesson.ts";
import { type RuleDifference, ruleDifferences } from "../rules/compare.ts";
import { describeRule } from "../rules/rule.ts";
import { rulesInForce } from "../rules/stored.ts";
import type { Contents } from "../store/fold.ts";
import type { Retiree } from "../store/retire.ts";
import { isRetired, lastSuccessor } from "../store/retirements.ts";
import { isOn, type RuleEntry, ruleKey } from "../store/rule_entries.ts";

export interface Following {
  /** The source's lessons that stay out, since an earlier wording was changed or forgotten here. */
  overruled: Set<string>;
  retired: Retiree[];
  /** The lessons that an import retired, and that the source has again. */
  returning: Set<string>;
  /** The rules that each of the source's lessons has here afterwards, where they change. */
  rules: Map<string, RuleEntry[]>;
  differences: RuleDifference[];
  /** The lessons that the source has retired or weakened, and that stay as they were changed here. */
  kept: Lesson[];
}

/** An entry that an import wrote has its own revision as `imported`. Release 0.3.0 marked none. */
function isAsImported({ imported, revision }: RuleEntry, isCopy: boolean): boolean {
  return imported === undefined ? isCopy && revision === 1 : imported === revision;
}

function isImported(lesson: Lesson): boolean {
  return storedFields(lesson).imported === true;
}

/** A copy of release 0.3.0 is known by its time, unless the source's line is itself the copy. */
function isCopyOf(own: Lesson, theirs: Lesson | undefined): boolean {
  return isImported(own) || (theirs !== undefined && !isImported(theirs) && own.ts === theirs.ts);
}

function effectOf(entry: RuleEntry | undefined): string {
  return rulesInForce(entry ? [entry] : []).map(describeRule).join();
}

function followRules(own: RuleEntry[], theirs: RuleEntry[], isCopy: boolean): RuleEntry[] {
  return [...Map.groupBy([...own, ...theirs], ruleKey).keys()].flatMap((key) => {
    const [mine, wanted] = [own, theirs].map((entries) =>
      entries.find((entry) => ruleKey(entry) === key)
    );
    if (!mine) return wanted ? { ...wanted, imported: wanted.revision } : [];
    const isOwn = !isAsImported(mine, isCopy) || (!wanted && mine.imported === undefined);
    if (isOwn || effectOf(mine) === effectOf(wanted)) return mine;
    const revision = mine.revision +
      (isOn(mine) === (wanted !== undefined && isOn(wanted)) ? 2 : 1);
    return { ...wanted ?? mine, revision, imported: revision };
  });
}

export function follow(own: Contents, source: Contents): Following {
  const result: Following = {
    overruled: new Set(),
    retired: [],
    returning: new Set(),
    rules: new Map(),
    differences: [],
    kept: [],
  };
  const rulesHere = (id: string): RuleEntry[] => own.rules.get(id) ?? [];
  const forebears = new Map<string, Lesson>();
  for (const { id, lesson: theirs, reason } of source.retirements.values().filter(isRetired)) {
    const [lesson, here] = [own.lessons.get(id), own.retirements.get(id)];
    const heir = source.lessons.get(lastSuccessor(source.retirements, id))?.id;
    if (heir && isRetired(here) && !here?.isOutdated && !own.lessons.has(heir)) {
      result.overruled.add(heir);
    }
    if (!lesson || !isCopyOf(lesson, theirs)) continue;
    const wasRestored = here !== undefined && !here.isOutdated;
    const hasOwnRule = rulesHere(id).some((entry) =>
      isOn(entry) &&
      (!isAsImported(entry, true) || (isImported(lesson) && entry.imported === undefined))
    );
    if (wasRestored || (hasOwnRule && !heir)) {
      result.kept.push(lesson);
      continue;
    }
    result.retired.push({ id, lesson, replacedBy: heir, reason, isOutdated: true });
    if (heir) forebears.set(heir, lesson);
    else result.differences.push(...ruleDifferences(lesson, rulesInForce(rulesHere(id)), []));
  }
  for (const theirs of source.lessons.values().filter(({ id }) => !result.overruled.has(id))) {
    const here = own.retirements.get(theirs.id);
    if (isRetired(here) && !here?.isOutdated) continue;
    if (isRetired(here)) result.returning.add(theirs.id);
    const existing = own.lessons.get(theirs.id) ?? forebears.get(theirs.id);
    const [before, wanted] = [
      rulesHere(existing?.id ?? theirs.id),
      source.rules.get(theirs.id) ?? [],
    ];
    if (before.length + wanted.length === 0) continue;
    const after = followRules(
      before,
      wanted,
      !existing || forebears.has(theirs.id) || isCopyOf(existing, theirs),
    );
    const differences = ruleDifferences(
      theirs,
      existing ? rulesInForce(before) : [],
      rulesInForce(after),
    );
    if (differences.length > 0 || !own.lessons.has(theirs.id)) result.rules.set(theirs.id, after);
    result.differences.push(...differences);
    if (
      ruleDifferences(theirs, rulesInForce(after), rulesInForce(wanted)).some(({ before, after }) =>
        after || before && wanted.some((entry) => ruleKey(entry) === ruleKey(before))
      )
    ) {
      result.kept.push(theirs);
    }
  }
  return result;
}
