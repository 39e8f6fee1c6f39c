import type { Lesson } from "../lesson/lesson.ts";
import { ruleEntries } from "../lesson/rules.ts";
import { messageOf } from "../support/errors.ts";
import { nowInSeconds } from "../support/time.ts";
import { withFields } from "./amend.ts";
import { changeStore } from "./change.ts";
import { dropIfPossible, keepInCopy, rewriteCopy } from "./copy/keep.ts";
import { ACTIVE, ARCHIVE, readStoreFile, RETIRED, rewriteLines, type Store } from "./files.ts";
import { candidateLines, lessonsLike } from "./find_lines.ts";
import { splitLines } from "./lines.ts";
import { withWriteLock } from "./lock.ts";
import { lessonIn, readLine } from "./parse_line.ts";
import { ruledVersionsIn } from "./ruled_lessons.ts";
import {
  isRetired,
  purgedError,
  readStanding,
  type Standing,
  standingLine,
  standingsOf,
} from "./standings.ts";

export interface Retirement {
  id: string;
  /** Absent once it is purged. */
  lesson?: Lesson;
  /** The id of the lesson that supersedes it. */
  replacedBy?: string;
  isOutdated?: boolean;
}

/** Lavra's hooks know nothing of the retired file, so a retired lesson's lines have to go. */
export function removeLessons(store: Store, unwanted: Retirement[]): void {
  if (unwanted.length === 0) return;
  const ids = new Set(unwanted.map(({ id }) => id));
  // An empty text, as after a purge, makes every line a candidate.
  const contents = unwanted.map(({ lesson }) => lesson?.content ?? "");
  for (const name of [ACTIVE, ARCHIVE]) {
    const file = readStoreFile(store, name);
    const own = candidateLines(file, contents).filter(({ bytes }) =>
      ids.has(lessonIn(readLine(bytes))?.id ?? "")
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

function nextStanding(
  { id, replacedBy, isOutdated }: Retirement,
  standing: Standing | undefined,
): Standing {
  const wasLive = !isRetired(standing);
  return {
    id,
    revision: (standing?.revision ?? 0) + (wasLive ? 1 : 0),
    replacedBy: replacedBy ?? (wasLive ? "" : standing?.replacedBy ?? ""),
    isOutdated,
  };
}

/** Takes lessons out of use. Returns why their lines could not be removed as well, if so. */
export function retire(store: Store, unwanted: Retirement[]): string | undefined {
  if (unwanted.length === 0) return undefined;
  return changeStore(store, ({ append, isWaiting }) => {
    const standings = standingsOf(store);
    const ruled = ruledVersionsIn(store);
    const records = unwanted.flatMap((retirement) => {
      const { id, lesson } = retirement;
      const known = standings.get(id);
      const next = nextStanding(retirement, known);
      const isNews = next.revision !== known?.revision || next.replacedBy !== known.replacedBy;
      return isNews
        ? standingLine(
          { ...next, lesson: lesson && withAllRules(lesson, ruled.get(id)) },
          nowInSeconds(),
        )
        : [];
    });
    append(RETIRED, records);
    const ids = new Set(unwanted.map(({ id }) => id));
    dropIfPossible(store, ({ file, id }) => file === ACTIVE && ids.has(id));
    try {
      if (!isWaiting) removeLessons(store, unwanted);
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  });
}

/** Retires lessons, and removes their text from the store and its safety copy. Throws unless all of it goes. */
export function purge(store: Store, unwanted: Retirement[]): void {
  withWriteLock(store, () => {
    const standings = standingsOf(store);
    const ids = new Set(unwanted.map(({ id }) => id));
    const records = unwanted.map((retirement) =>
      standingLine(nextStanding(retirement, standings.get(retirement.id)), nowInSeconds())
    );
    const file = readStoreFile(store, RETIRED);
    const others = Array.from(splitLines(file), ({ bytes }) => bytes).filter((line) =>
      !ids.has(readStanding(line)?.id ?? "")
    );
    rewriteLines(store, RETIRED, file, [...others, ...records]);
    removeLessons(store, unwanted);
    rewriteCopy(store, (entry) => ids.has(entry.id) ? undefined : entry);
    keepInCopy(store, RETIRED, records);
  });
}

/** Brings a retired lesson back. Returns false where it was not retired. */
export function restore(store: Store, id: string): boolean {
  return changeStore(store, ({ append }) => {
    const standing = standingsOf(store).get(id);
    if (!standing || !isRetired(standing)) return false;
    const { lesson } = standing;
    if (!lesson) throw purgedError(id);
    const next = { id, revision: standing.revision + 1, replacedBy: "", lesson };
    const hasLine = lessonsLike(store, [lesson.content]).some((other) => other.id === id);
    // The line alone changes nothing, so a failure at either step leaves the lesson retired.
    if (!hasLine) append(ACTIVE, [Buffer.from(lesson.json)]);
    append(RETIRED, [standingLine(next, nowInSeconds())]);
    return true;
  });
}
