import type { Lesson } from "../lesson/lesson.ts";
import { ruleEntries } from "../lesson/rules.ts";
import { messageOf } from "../support/errors.ts";
import { nowInSeconds } from "../support/time.ts";
import { versionsOf, withFields } from "./amend.ts";
import { readStore } from "./contents.ts";
import {
  ACTIVE,
  appendLines,
  ARCHIVE,
  readStoreFile,
  RETIRED,
  rewriteLines,
  type Store,
} from "./files.ts";
import { candidateLines } from "./find_lines.ts";
import { splitLines } from "./lines.ts";
import { withWriteLock } from "./lock.ts";
import { lessonIn, readLine } from "./parse_line.ts";
import { isRetired, purgedError, readStanding, readStandings, standingLine } from "./standings.ts";

export interface RetireOptions {
  /** The id of the lesson that supersedes it. */
  replacedBy?: string;
  /** Also removes its text from the retired file. */
  purge?: boolean;
  isOutdated?: boolean;
}

/** Where the text is unknown, as after a purge, every line has to be read. */
function removeLesson(store: Store, name: string, id: string, lesson?: Lesson): void {
  const file = readStoreFile(store, name);
  const suspects = lesson ? candidateLines(file, [lesson.content]) : [...splitLines(file)];
  const own = new Set(
    suspects.filter(({ bytes }) => lessonIn(readLine(bytes))?.id === id).map(({ offset }) =>
      offset
    ),
  );
  if (own.size === 0) return;
  const kept = [...splitLines(file)].filter(({ offset }) => !own.has(offset));
  rewriteLines(store, name, file, kept.map(({ bytes }) => bytes));
}

/** A merge can leave a lesson's rules on another of its lines, and a restore must bring them back. */
function withAllRules(store: Store, lesson: Lesson): Lesson {
  const rules = ruleEntries(versionsOf(store, lesson));
  return rules.length > 0 ? { ...lesson, json: withFields(lesson.json, { rules }) } : lesson;
}

export interface Retired {
  wasLive: boolean;
  /** Set where it is retired, but its line could not be removed. */
  leftover?: string;
}

/** Takes a lesson out of use. */
export function retire(
  store: Store,
  id: string,
  lesson: Lesson | undefined,
  options: RetireOptions = {},
): Retired {
  return withWriteLock(store, () => {
    const standing = readStandings(readStoreFile(store, RETIRED)).get(id);
    const wasLive = !isRetired(standing);
    const record = standingLine({
      id,
      revision: (standing?.revision ?? 0) + (wasLive ? 1 : 0),
      replacedBy: options.replacedBy ?? (wasLive ? "" : standing?.replacedBy ?? ""),
      isOutdated: options.isOutdated,
      lesson: options.purge || !lesson ? undefined : withAllRules(store, lesson),
    }, nowInSeconds());
    if (options.purge) {
      const file = readStoreFile(store, RETIRED);
      const others = Array.from(splitLines(file), ({ bytes }) => bytes)
        .filter((line) => readStanding(line)?.id !== id);
      rewriteLines(store, RETIRED, file, [...others, record]);
    } else if (wasLive) appendLines(store, RETIRED, [record]);
    // Lavra's hooks know nothing of the retired file, so the line has to go as well.
    try {
      for (const name of [ACTIVE, ARCHIVE]) removeLesson(store, name, id, lesson);
      return { wasLive };
    } catch (error) {
      const again = `hardwon forget ${options.purge ? "--purge " : ""}${id}`;
      const leftover =
        `${id} is retired, but its text is still in the store (${messageOf(error)}). ` +
        `Mend that, and run: ${again}`;
      if (options.purge) throw new Error(leftover);
      return { wasLive, leftover };
    }
  });
}

/** Brings a retired lesson back. Returns false where it was not retired. */
export function restore(store: Store, id: string): boolean {
  return withWriteLock(store, () => {
    const { standings, lines } = readStore(store);
    const standing = standings.get(id);
    if (!standing || !isRetired(standing)) return false;
    const { lesson } = standing;
    if (!lesson) throw purgedError(id);
    const next = { id, revision: standing.revision + 1, replacedBy: "", lesson };
    const hasLine = lines.some((line) => line.file !== RETIRED && line.lesson?.id === id);
    // The line alone changes nothing, so a failure at either step leaves the lesson retired.
    if (!hasLine) appendLines(store, ACTIVE, [Buffer.from(lesson.json)]);
    appendLines(store, RETIRED, [standingLine(next, nowInSeconds())]);
    return true;
  });
}
