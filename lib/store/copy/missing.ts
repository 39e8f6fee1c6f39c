/** Compares the safety copy with the store's files. */
import { isEditOf } from "../../lesson/edited.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import { ruleKey } from "../../rules/rule.ts";
import { ruleEntries } from "../../rules/stored.ts";
import { ACTIVE, ARCHIVE, LESSON_FILES, readStoreFile, RETIRED, type Store } from "../files.ts";
import { lessonsLike } from "../find_lines.ts";
import { withoutLines } from "../lines.ts";
import { lessonIn, readLine } from "../parse_line.ts";
import { readRetirement, readRetirements } from "../retirements.ts";
import { committedPath, type Copied, readEntries, rotationsOf } from "./entries.ts";
import { dropIfPossible } from "./keep.ts";

function lessonOf(line: string): Lesson | undefined {
  return line.includes('"retirement"') ? undefined : lessonIn(readLine(Buffer.from(line)));
}

/** Those of the suspects that one of the lines is an edit of. What hardwon itself wrote is no edit. */
export function editedAmong(suspects: Copied[], written: Copied[], lines: string[]): Set<Copied> {
  const timesIn = (line: string): string[] => line.match(/(?<="ts": ?)\d+/) ?? [];
  const times = new Set(suspects.flatMap(({ line }) => timesIn(line)));
  const own = new Set(written.map(({ id }) => id));
  const others = lines.filter((line) => timesIn(line).some((time) => times.has(time)))
    .flatMap((line) => lessonOf(line) ?? []).filter(({ id }) => !own.has(id));
  const byTime = Map.groupBy(others, ({ ts }) => ts);
  const edited = new Set(suspects.filter(({ line }) => {
    const twins = byTime.get(Number(timesIn(line)[0]));
    const lesson = twins && lessonOf(line);
    return lesson && twins.some((other) => isEditOf(lesson, other));
  }));
  // A rotation that git took may have had a line that only resembles one which stayed.
  const taken = rotationsOf(new Set(suspects).difference(edited));
  return new Set(edited.values().filter(({ rotatedAt }) => !taken.has(rotatedAt)));
}

/** The entries whose line the files lack, to the letter. Nearly always there is none. */
export function unmatched(store: Store, entries: Copied[], names = LESSON_FILES): Copied[] {
  return names.reduce((left, name) => {
    const present = left.length > 0
      ? new Set(readStoreFile(store, name).toString().split("\n"))
      : undefined;
    return left.filter(({ line }) => !present?.has(line));
  }, entries);
}

/** An edited line is no lost line. The copy lets go of it, since it may hold what the person took out. */
export function withoutEdited(store: Store, path: string, suspects: Copied[]): Copied[] {
  if (suspects.length === 0) return [];
  const lines = [ACTIVE, ARCHIVE].flatMap((name) =>
    readStoreFile(store, name).toString().split("\n")
  );
  const edited = editedAmong(suspects, [path, committedPath(path)].flatMap(readEntries), lines);
  const unwanted = new Set(edited.values().map(({ line }) => line));
  if (edited.size > 0) dropIfPossible(store, ({ line }) => unwanted.has(line));
  return suspects.filter((entry) => !edited.has(entry));
}

function hasRulesOf(versions: Lesson[], copied: Lesson): boolean {
  const known = new Map(ruleEntries(versions).map((rule) => [ruleKey(rule), rule.revision]));
  return ruleEntries([copied]).every((rule) => rule.revision <= (known.get(ruleKey(rule)) ?? 0));
}

/** Git takes a rotation's lines all at once. Where some are left, a person removed the others. */
function withoutPartsOfRotations(missing: Copied[], entries: Copied[]): Copied[] {
  const present = rotationsOf(new Set(entries).difference(new Set(missing)));
  return missing.filter(({ rotatedAt }) => !present.has(rotatedAt));
}

/** The copy's entries that say something which the store's files do not. */
export function missingFromFiles(store: Store, path: string, hidden: Set<string>): Copied[] {
  const entries = readEntries(path);
  const suspects = withoutEdited(store, path, unmatched(store, entries)).flatMap(
    (entry) => {
      const retirement = readRetirement(Buffer.from(entry.line));
      return retirement ? { entry, ...retirement } : [];
    },
  );
  if (suspects.length === 0) return [];
  const contents = suspects.flatMap(({ lesson }) => lesson?.content ?? []);
  const stored = Map.groupBy(
    lessonsLike(store, contents).filter(({ json }) => !hidden.has(json)),
    ({ id }) => id,
  );
  const inFile = readRetirements(withoutLines(readStoreFile(store, RETIRED), hidden));
  const missing = suspects.filter(({ entry, id, revision, lesson }) => {
    const known = inFile.get(id);
    if (entry.file === RETIRED) {
      return revision > (known?.revision ?? 0) ||
        (revision === known?.revision && !lesson && Boolean(known.lesson));
    }
    const versions = stored.get(id);
    return lesson && !(versions && hasRulesOf(versions, lesson));
  });
  const lost = withoutPartsOfRotations(missing.map(({ entry }) => entry), entries);
  return [...new Map(lost.map((entry) => [entry.line, entry])).values()];
}
