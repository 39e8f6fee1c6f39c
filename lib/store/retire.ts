import type { Lesson } from "../lesson/lesson.ts";
import { messageOf } from "../support/errors.ts";
import { nowInSeconds } from "../support/time.ts";
import { foldRules, localFiles, localLessonsLike, retirementsOf } from "./contents.ts";
import { ACTIVE, appendLines, LESSON_FILES, RETIRED } from "./files.ts";
import { changeLinesOf, idsInFiles } from "./find_lines.ts";
import {
  latestEntries,
  lessonOfEntry,
  readJournal,
  rewriteJournal,
  rewriteJournalIfPossible,
} from "./journal.ts";
import { joinLines } from "./lines.ts";
import {
  isPurged,
  isRetired,
  purgedError,
  readRetirements,
  type Retirement,
  retirementLine,
} from "./retirements.ts";
import type { RuleEntry } from "./rule_entries.ts";
import { withFields } from "./set_fields.ts";
import type { Store } from "./store.ts";
import { absentFromFiles, localEntries } from "./unshared.ts";
import { changeStore } from "./writer.ts";

export interface Retiree {
  id: string;
  /** Absent once it is purged. */
  lesson?: Lesson;
  /** The id of the lesson that supersedes it. */
  replacedBy?: string;
  isOutdated?: boolean;
  reason?: string;
}

/** Lavra's hooks know nothing of the retired file, so a retired lesson's lines have to go. */
export function removeLessons(store: Store, unwanted: Retiree[]): void {
  const purged = unwanted.filter(({ lesson }) => !lesson);
  for (const name of LESSON_FILES) {
    changeLinesOf(store, name, name === RETIRED ? purged : unwanted, () => undefined);
  }
}

/** A merge can leave a lesson's rules on another of its lines, and a restore must bring them back. */
function withAllRules(lesson: Lesson, rules: RuleEntry[] | undefined): Lesson {
  return rules ? { ...lesson, json: withFields(lesson.json, { rules }) } : lesson;
}

function nextRetirement(
  { id, replacedBy, isOutdated, reason }: Retiree,
  retirement: Retirement | undefined,
): Retirement {
  const wasLive = !isRetired(retirement);
  return {
    id,
    // A later reason needs a revision of its own, and an odd one.
    revision: (retirement?.revision ?? 0) +
      (wasLive ? 1 : reason && reason !== retirement?.reason ? 2 : 0),
    reason,
    replacedBy: replacedBy ?? (wasLive ? "" : retirement?.replacedBy ?? ""),
    isOutdated,
  };
}

/** Takes lessons out of use. Returns why their lines could not be removed as well, if so. */
export function retire(store: Store, unwanted: Retiree[]): string | undefined {
  if (unwanted.length === 0) return undefined;
  return changeStore(store, ({ append, waitsFor }) => {
    const { retirements, rules } = foldRules(localFiles(store));
    const records = unwanted.flatMap((retiree) => {
      const { id, lesson } = retiree;
      const known = retirements.get(id);
      const next = nextRetirement(retiree, known);
      const isSame = next.revision === known?.revision && next.replacedBy === known.replacedBy;
      return isSame ? [] : retirementLine(
        { ...next, lesson: lesson && withAllRules(lesson, rules.get(id)) },
        nowInSeconds(),
      );
    });
    // A record holds the lesson's text, which must not reach a tracked file by being forgotten.
    const inFiles = idsInFiles(store, unwanted.flatMap(({ lesson }) => lesson ?? []));
    append(RETIRED, records, (id) => !inFiles.has(id));
    try {
      if (!waitsFor) removeLessons(store, unwanted);
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  });
}

/** Retires lessons, and removes their text from the store and its journal. Throws unless all of it goes. */
export function purge(store: Store, ids: string[]): void {
  changeStore(store, ({ append, waitsFor }) => {
    const retirements = retirementsOf(store);
    const fresh = ids.filter((id) => !isPurged(retirements.get(id)));
    append(
      RETIRED,
      fresh.map((id) =>
        retirementLine(nextRetirement({ id }, retirements.get(id)), nowInSeconds())
      ),
    );
    rewriteJournal(
      store,
      (entry) => ids.includes(entry.id) && lessonOfEntry(entry) ? undefined : entry,
    );
    if (!waitsFor) removeLessons(store, ids.map((id) => ({ id })));
  });
}

/** Brings back a lesson that is retired, or that only the journal has. Returns false for any other. */
export function restore(store: Store, id: string, isByImport = false): boolean {
  return changeStore(store, ({ append }) => {
    const [absent] = absentFromFiles(store, readJournal(store).filter((entry) => entry.id === id));
    const kept = absent && lessonOfEntry(absent);
    if (kept) {
      const isLive = absent.file === ACTIVE && (absent.isPrivate || absent.isWaiting);
      if (!isLive) append(ACTIVE, [Buffer.from(kept.json)]);
      return !isLive;
    }
    const retirement = retirementsOf(store).get(id);
    if (!retirement || !isRetired(retirement)) return false;
    const { lesson } = retirement;
    if (!lesson) throw purgedError(id);
    const next = {
      id,
      revision: retirement.revision + 1,
      replacedBy: "",
      lesson,
      isOutdated: isByImport,
    };
    const hasLine = localLessonsLike(store, [lesson.content]).some((other) => other.id === id);
    // The line alone changes nothing, so a failure at either step leaves the lesson retired.
    if (!hasLine) append(ACTIVE, [Buffer.from(lesson.json)]);
    append(RETIRED, [retirementLine(next, nowInSeconds())]);
    return true;
  });
}

/** Appends the writes that were put off, and returns how many lessons they concern. Call it only under the lock. */
export function landWaiting(store: Store): number {
  const { waiting } = localEntries(store);
  if (waiting.length === 0) return 0;
  const inFiles = idsInFiles(store, waiting.flatMap((entry) => lessonOfEntry(entry) ?? []));
  const latest = new Set(
    latestEntries(readJournal(store, ["uncommitted"])).map(({ line }) => line),
  );
  // A lesson that was forgotten while it waited, or whose line git took meanwhile, stays out.
  const due = waiting.filter((entry) =>
    inFiles.has(entry.id) || !lessonOfEntry(entry) ||
    (entry.file === ACTIVE && latest.has(entry.line))
  );
  const linesFor = (name: string): Buffer[] =>
    due.filter(({ file }) => file === name).map(({ line }) => Buffer.from(line));
  appendLines(store, ACTIVE, linesFor(ACTIVE));
  appendLines(store, RETIRED, linesFor(RETIRED));
  removeLessons(
    store,
    [...readRetirements(joinLines(linesFor(RETIRED))).values()].filter(isRetired),
  );
  const landed = new Set(waiting.map(({ line }) => line));
  const marks = { isWaiting: false, root: store.root, time: nowInSeconds() };
  rewriteJournalIfPossible(
    store,
    (entry) => landed.has(entry.line) ? { ...entry, ...marks } : entry,
  );
  return new Set(due.map(({ id }) => id)).size;
}
