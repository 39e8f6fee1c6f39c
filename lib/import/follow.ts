/** What a store takes over from another that it has imported before. What was changed here stays. */

import { type Lesson, storedFields } from "../lesson/lesson.ts";
import { type RuleDifference, ruleDifferences } from "../rules/compare.ts";
import { describeRule } from "../rules/rule.ts";
import { rulesInForce } from "../rules/stored.ts";
import type { Contents } from "../store/fold.ts";
import type { Retiree } from "../store/retire.ts";
import { isPurged, isRetired, lastSuccessor, type Retirement } from "../store/retirements.ts";
import { isOn, type RuleEntry, ruleKey } from "../store/rule_entries.ts";
import { asStrings } from "../support/json.ts";
import type { SourceStore } from "./importer.ts";

export interface Following {
  /** The source's lessons that stay out, since an earlier wording was changed or forgotten here. */
  overruled: Set<string>;
  retired: Retiree[];
  /** The lessons that the source has purged, and whose text is still here. */
  purged: Retiree[];
  /** The stores that have each lesson afterwards, where that changes. */
  sources: Map<string, string[]>;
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

/** The names of the stores that had a lesson when they were last imported. */
function sourcesOf(lesson: Lesson | undefined): string[] {
  return lesson ? asStrings(storedFields(lesson).imported_from) : [];
}

/** 0.3.0 did not mark imported lessons, so we recognise one by its timestamp being equal to the source's. */
function isCopyOf(own: Lesson, theirs: Lesson | undefined): boolean {
  return own.isFromOtherStore ||
    (theirs !== undefined && !theirs.isFromOtherStore && own.ts === theirs.ts);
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

/** What the source has retired, and what it had at an earlier import and no longer has at all. */
function withdrawnBy(source: SourceStore, own: Contents, result: Following): Retirement[] {
  const { name, lessons, retirements, unreadable } = source;
  const recorded = [...retirements.values().filter(isRetired)];
  // A lesson may be in a line that cannot be read.
  if (!name || unreadable > 0) return recorded;
  const missing = [...own.lessons.values()].filter((lesson) =>
    !lessons.has(lesson.id) && !retirements.has(lesson.id) && sourcesOf(lesson).includes(name)
  );
  return [
    ...recorded,
    ...missing.flatMap((lesson) => {
      const others = sourcesOf(lesson).filter((other) => other !== name);
      if (others.length === 0) return { id: lesson.id, revision: 1, replacedBy: "", lesson };
      result.sources.set(lesson.id, others);
      return [];
    }),
  ];
}

/** Retires or purges what the source has. Returns the old wording of each lesson that it has reworded. */
function followRetirements(
  own: Contents,
  source: SourceStore,
  result: Following,
): Map<string, Lesson> {
  const forebears = new Map<string, Lesson>();
  for (const retirement of withdrawnBy(source, own, result)) {
    const { id, lesson: theirs, reason } = retirement;
    const [lesson, here] = [own.lessons.get(id), own.retirements.get(id)];
    const heir = source.lessons.get(lastSuccessor(source.retirements, id))?.id;
    if (heir && isRetired(here) && !here?.isOutdated && !own.lessons.has(heir)) {
      result.overruled.add(heir);
    }
    const copy = lesson ?? here?.lesson;
    const isPurgedCopy = isPurged(retirement) && copy?.isFromOtherStore;
    if (isPurgedCopy) result.purged.push({ id, lesson: copy });
    if (!lesson || !isCopyOf(lesson, theirs)) continue;
    const rules = own.rules.get(id) ?? [];
    const wasRestored = here !== undefined && !here.isOutdated;
    const hasOwnRule = rules.some((entry) =>
      isOn(entry) &&
      (!isAsImported(entry, true) || (lesson.isFromOtherStore && entry.imported === undefined))
    );
    if (!isPurgedCopy && (wasRestored || (hasOwnRule && !heir))) {
      result.kept.push(lesson);
      continue;
    }
    if (!isPurgedCopy) {
      result.retired.push({ id, lesson, replacedBy: heir, reason, isOutdated: true });
    }
    // A purged text must not be printed beside its rule.
    const shown = isPurgedCopy ? { ...lesson, content: "(purged)" } : lesson;
    if (heir) forebears.set(heir, lesson);
    else result.differences.push(...ruleDifferences(shown, rulesInForce(rules), []));
  }
  return forebears;
}

export function follow(own: Contents, source: SourceStore): Following {
  const result: Following = {
    overruled: new Set(),
    retired: [],
    purged: [],
    sources: new Map(),
    rules: new Map(),
    differences: [],
    kept: [],
  };
  const rulesHere = (id: string): RuleEntry[] => own.rules.get(id) ?? [];
  const forebears = followRetirements(own, source, result);
  for (const theirs of source.lessons.values().filter(({ id }) => !result.overruled.has(id))) {
    const here = own.retirements.get(theirs.id);
    if (isRetired(here) && !here?.isOutdated) continue;
    const copy = own.lessons.get(theirs.id);
    if (source.name && (!copy || copy.isFromOtherStore) && !sourcesOf(copy).includes(source.name)) {
      result.sources.set(theirs.id, [...sourcesOf(copy), source.name]);
    }
    const existing = copy ?? forebears.get(theirs.id);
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
