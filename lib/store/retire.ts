import type { Lesson } from "../lesson/lesson.ts";
import { messageOf } from "../support/errors.ts";
import { nowInSeconds } from "../support/time.ts";
import { appendToStore, changeLessonLines, eraseLessons, type Wanted } from "./change_lines.ts";
import {
  foldRules,
  localFiles,
  localLessonsLike,
  retiredLesson,
  retirementsOf,
} from "./contents.ts";
import { ACTIVE, RETIRED, sharedFiles } from "./files.ts";
import { idsInFiles, lessonsLike } from "./find_lines.ts";
import {
  latestEntries,
  lessonOfEntry,
  readJournal,
  rewriteJournal,
  rewriteJournalIfPossible,
} from "./journal.ts";
import { joinLines } from "./lines.ts";
import { readLines } from "./parse_line.ts";
import {
  isPurged,
  isRetired,
  lastSuccessor,
  noTextError,
  readRecordOfLine,
  readRetirements,
  type Retirement,
  retirementLine,
} from "./retirements.ts";
import { restoreRotated } from "./rotate.ts";
import type { RuleEntry } from "./rule_entries.ts";
import { withFields } from "./set_fields.ts";
import { type Store, storeOf } from "./store.ts";
import { absentFromFiles, localEntries } from "./unshared.ts";
import { withholdUncommitted } from "./withhold.ts";
import { changeStore } from "./writer.ts";

export interface Retiree {
  id: string;
  /** Absent where its text is not here any more. */
  lesson?: Lesson;
  /** The id of the lesson that supersedes it. */
  replacedBy?: string;
  isOutdated?: boolean;
  reason?: string;
}

/** Lavra's hooks and grep know nothing of records, so a retired lesson's lines have to go. */
function removeLessons(store: Store, unwanted: Wanted[]): void {
  const retirements = readRetirements(sharedFiles(store)(RETIRED));
  const { recorded = [], textless = [] } = Object.groupBy(
    unwanted,
    ({ id }) => retirements.get(id)?.lesson ? "recorded" : "textless",
  );
  changeLessonLines(store, recorded, () => undefined);
  eraseLessons(store, textless);
}

/** A merge can leave a lesson's rules on another of its lines, and a restore must bring them back. */
function withAllRules(lesson: Lesson, rules: RuleEntry[] | undefined): Lesson {
  return rules ? { ...lesson, json: withFields(lesson.json, { rules }) } : lesson;
}

/** A retired lesson goes on to the next odd revision, so that the new record counts in any order. */
function nextRetirement(
  { id, replacedBy, isOutdated, reason }: Retiree,
  known: Retirement | undefined,
): Retirement {
  const earlier = isRetired(known) ? known : undefined;
  return {
    id,
    revision: (known?.revision ?? 0) + (earlier ? 2 : 1),
    reason: reason ?? earlier?.reason,
    replacedBy: replacedBy ?? earlier?.replacedBy ?? "",
    isOutdated,
  };
}

/** The ids of these lessons that another worktree's files have, and that may be committed there. */
function idsInOtherWorktrees(store: Store, lessons: Lesson[]): Set<string> {
  const ids = new Set(lessons.map(({ id }) => id));
  const entries = ids.size > 0 ? readJournal(store).filter(({ id }) => ids.has(id)) : [];
  const roots = new Set(entries.map(({ root }) => root).filter((root) => root !== store.root));
  return new Set(
    [...roots].flatMap((root) => [...idsInFiles(storeOf({ root, checkout: root }), lessons)]),
  );
}

/** Takes lessons out of use. Returns why their lines could not be removed as well, if so. */
export function retire(store: Store, unwanted: Retiree[]): string | undefined {
  return changeStore(store, ({ append, waitsFor }) => {
    const { retirements, rules } = foldRules(localFiles(store));
    const lessons = unwanted.flatMap(({ lesson }) => lesson ?? []);
    const inFiles = idsInFiles(store, lessons);
    const elsewhere = idsInOtherWorktrees(store, lessons.filter(({ id }) => !inFiles.has(id)));
    const withLine = new Set(
      lessonsLike(store, lessons.map(({ content }) => content)).map(({ id }) => id),
    );
    // Naming a successor always adds a record, since that is how a race between two is settled.
    const hasNews = ({ id, reason, replacedBy }: Retiree): boolean => {
      const known = retirements.get(id);
      return !isRetired(known) || replacedBy !== undefined || elsewhere.has(id) ||
        (reason !== undefined && reason !== known?.reason) ||
        (withLine.has(id) && known?.isWithheld === true);
    };
    const records = unwanted.filter(hasNews).map(({ id, lesson, ...change }) => {
      const known = retirements.get(id);
      return retirementLine({
        ...nextRetirement({ id, ...change }, known),
        lesson: lesson && withAllRules(lesson, rules.get(id)),
        isWithheld: known?.isWithheld,
      }, nowInSeconds());
    });
    // A lesson that no checkout's files have needs no record in them.
    append(RETIRED, records, (id) => !inFiles.has(id) && !elsewhere.has(id));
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
      // An earlier reason may quote the text, and so is dropped.
      fresh.map((id) =>
        retirementLine(
          { ...nextRetirement({ id }, retirements.get(id)), reason: undefined },
          nowInSeconds(),
        )
      ),
    );
    rewriteJournal(
      store,
      (entry) => ids.includes(entry.id) && lessonOfEntry(entry) ? undefined : entry,
    );
    if (!waitsFor) eraseLessons(store, ids.map((id) => ({ id })));
  });
}

/** Confirms that a lesson replaces a wording which another branch forgot or purged. Returns false where none did. */
function confirmSuccessor(store: Store, id: string): boolean {
  const retirements = retirementsOf(store);
  const records = readLines(RETIRED, sharedFiles(store)(RETIRED)).flatMap(({ bytes }) =>
    readRecordOfLine(bytes) ?? []
  )
    .filter((record) => record.revision === retirements.get(record.id)?.revision);
  const dropped = new Set(records.filter(({ replacedBy }) => !replacedBy).map(({ id }) => id));
  const contested = records.filter((record) =>
    dropped.has(record.id) && record.replacedBy &&
    lastSuccessor(retirements, record.replacedBy) === id
  );
  if (contested.length === 0) return false;
  retire(
    store,
    contested.map(({ id, replacedBy }) => ({
      id,
      replacedBy,
      lesson: retirements.get(id)?.lesson,
    })),
  );
  return true;
}

/**
 * Brings back a lesson that is retired, or that only the journal has, or confirms one that `review`
 * doubts. Returns false for any other.
 */
export function restore(store: Store, id: string): boolean {
  return changeStore(store, ({ append, waitsFor }) => {
    const [absent] = absentFromFiles(store, readJournal(store).filter((entry) => entry.id === id));
    const kept = absent && lessonOfEntry(absent);
    if (kept) {
      const isLive = absent.file === ACTIVE && (absent.isPrivate || absent.isWaiting);
      if (!isLive) append(ACTIVE, [Buffer.from(kept.json)]);
      return !isLive;
    }
    const retirement = retirementsOf(store).get(id);
    if (!retirement || !isRetired(retirement)) {
      return confirmSuccessor(store, id) || (!waitsFor && restoreRotated(store, id));
    }
    const lesson = retiredLesson(store, retirement);
    if (!lesson) throw noTextError(retirement);
    const next = { id, revision: retirement.revision + 1, replacedBy: "", lesson };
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
  const lessons = waiting.flatMap((entry) => lessonOfEntry(entry) ?? []);
  const inFiles = idsInFiles(store, lessons);
  const elsewhere = idsInOtherWorktrees(store, lessons);
  const latest = new Set(
    latestEntries(readJournal(store, ["uncommitted"])).map(({ line }) => line),
  );
  // A lesson that was forgotten while it waited, or whose line git took meanwhile, stays out.
  const due = waiting.filter((entry) =>
    inFiles.has(entry.id) || elsewhere.has(entry.id) || !lessonOfEntry(entry) ||
    (entry.file === ACTIVE && latest.has(entry.line))
  );
  const linesFor = (name: string): Buffer[] =>
    due.filter(({ file }) => file === name).map(({ line }) => Buffer.from(line));
  appendToStore(store, ACTIVE, linesFor(ACTIVE));
  appendToStore(store, RETIRED, withholdUncommitted(store, linesFor(RETIRED)));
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
