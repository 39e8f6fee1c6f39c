import type { Lesson } from "../lesson/lesson.ts";
import { ruleEntries } from "../rules/stored.ts";
import { messageOf } from "../support/errors.ts";
import { nowInSeconds } from "../support/time.ts";
import { withFields } from "./amend.ts";
import { changeStore } from "./change.ts";
import { droppedLessons } from "./copy/dropped.ts";
import { dropIfPossible, rewriteCopy } from "./copy/keep.ts";
import {
  ACTIVE,
  ARCHIVE,
  LESSON_FILES,
  readStoreFile,
  RETIRED,
  rewriteLines,
  type Store,
} from "./files.ts";
import { candidateLines } from "./find_lines.ts";
import { splitLines } from "./lines.ts";
import { visibleLessonsLike } from "./overlay.ts";
import { lessonIn, readLine } from "./parse_line.ts";
import {
  isPurged,
  isRetired,
  purgedError,
  readRetirement,
  type Retirement,
  retirementLine,
  retirementsOf,
} from "./retirements.ts";
import { ruledVersionsIn } from "./ruled_lessons.ts";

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
  if (unwanted.length === 0) return;
  const ids = new Set(unwanted.map(({ id }) => id));
  // An empty text, as after a purge, makes every line a candidate.
  const contents = unwanted.map(({ lesson }) => lesson?.content ?? "");
  const purged = new Set(unwanted.filter(({ lesson }) => !lesson).map(({ id }) => id));
  for (const name of purged.size > 0 ? LESSON_FILES : [ACTIVE, ARCHIVE]) {
    const file = readStoreFile(store, name);
    const own = candidateLines(file, contents).filter(({ bytes }) =>
      (name === RETIRED ? purged : ids).has(lessonIn(readLine(bytes))?.id ?? "")
    );
    if (own.length === 0) continue;
    const offsets = new Set(own.map(({ offset }) => offset));
    const kept = [...splitLines(file)].filter(({ offset }) => !offsets.has(offset));
    rewriteLines(store, name, file, kept.map(({ bytes }) => bytes));
  }
}

/** A merge can leave a lesson's rules on another of its lines, and a restore must bring them back. */
function withAllRules(lesson: Lesson, versions: Lesson[] = []): Lesson {
  const rules = ruleEntries(versions);
  return rules.length > 0 ? { ...lesson, json: withFields(lesson.json, { rules }) } : lesson;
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
    const retirements = retirementsOf(store);
    const ruled = ruledVersionsIn(store);
    const records = unwanted.flatMap((retirement) => {
      const { id, lesson } = retirement;
      const known = retirements.get(id);
      const next = nextRetirement(retirement, known);
      const isNews = next.revision !== known?.revision || next.replacedBy !== known.replacedBy;
      return isNews
        ? retirementLine(
          { ...next, lesson: lesson && withAllRules(lesson, ruled.get(id)) },
          nowInSeconds(),
        )
        : [];
    });
    append(RETIRED, records);
    const ids = new Set(unwanted.map(({ id }) => id));
    dropIfPossible(store, ({ file, id }) => file === ACTIVE && ids.has(id));
    try {
      if (!waitsFor) removeLessons(store, unwanted);
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  });
}

/** Retires lessons, and removes their text from the store and its safety copy. Throws unless all of it goes. */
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
    rewriteCopy(
      store,
      (entry) =>
        ids.includes(entry.id) && readRetirement(Buffer.from(entry.line))?.lesson
          ? undefined
          : entry,
    );
    if (!waitsFor) removeLessons(store, ids.map((id) => ({ id })));
  });
}

/** Brings back a lesson that was retired, or dropped with its commit. Returns false for any other. */
export function restore(store: Store, id: string): boolean {
  return changeStore(store, ({ append }) => {
    const retirement = retirementsOf(store).get(id);
    const dropped = retirement
      ? undefined
      : droppedLessons(store).find(({ lesson }) => lesson.id === id)?.lesson;
    if (dropped) {
      dropIfPossible(store, (entry) => entry.id === id);
      append(ACTIVE, [Buffer.from(dropped.json)]);
      return true;
    }
    if (!retirement || !isRetired(retirement)) return false;
    const { lesson } = retirement;
    if (!lesson) throw purgedError(id);
    const next = { id, revision: retirement.revision + 1, replacedBy: "", lesson };
    const hasLine = visibleLessonsLike(store, [lesson.content]).some((other) => other.id === id);
    // The line alone changes nothing, so a failure at either step leaves the lesson retired.
    if (!hasLine) append(ACTIVE, [Buffer.from(lesson.json)]);
    append(RETIRED, [retirementLine(next, nowInSeconds())]);
    return true;
  });
}
