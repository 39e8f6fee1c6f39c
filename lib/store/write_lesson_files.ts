/**
 * Writes to the lessons' own files. All that happens to a lesson stays in its first file, so two
 * branches conflict only where both changed it, and `git commit -a` takes a change whole or not at all.
 */

import { readFileSync, rmSync } from "node:fs";
import { listPaths } from "../project/git.ts";
import { waitForCheckout } from "../project/git_state.ts";
import { LESSON_FOLDER } from "../project/project.ts";
import { unlessMissing } from "../support/errors.ts";
import { replaceFile } from "../support/files.ts";
import { shortHash } from "../support/hash.ts";
import { once } from "../support/once.ts";
import { changedMeanwhile, draftPath, pathIn } from "./files.ts";
import { candidateLines } from "./find_lines.ts";
import {
  dropListings,
  isRecordLine,
  linesOfLessonFiles,
  readLessonFiles,
  relist,
} from "./lesson_files.ts";
import { joinLines, splitLines } from "./lines.ts";
import { readRecordOfLine, type Retirement } from "./retirements.ts";
import { repositoryOf, type Store } from "./store.ts";

/** The lines that each changed file is to have. A file without any is deleted. */
type Changes = Map<string, Buffer[]>;

function fileNamed(id: string): string {
  // A record's id may be any text that a cloned repository holds.
  return `${LESSON_FOLDER}/${/^[0-9a-f]{12}$/.test(id) ? id : shortHash(id)}.jsonl`;
}

function linesOf(file: Buffer = Buffer.alloc(0)): Buffer[] {
  return Array.from(splitLines(file), ({ bytes }) => bytes);
}

/** Deletions come last, so that a kill can only double a line. */
function save(store: Store, changes: Changes): void {
  const before = readLessonFiles(store);
  const ordered = [...changes].sort(([, a], [, b]) => b.length - a.length);
  try {
    for (const [name, lines] of ordered) {
      const path = pathIn(store, name);
      const refuseIfChanged = (): void => {
        waitForCheckout(store.root);
        const now = unlessMissing(() => readFileSync(path));
        if (now?.toString("latin1") !== before.get(name)?.toString("latin1")) {
          throw changedMeanwhile(path);
        }
      };
      if (lines.length > 0) {
        replaceFile(path, joinLines(lines), {
          draft: draftPath(store),
          beforeSwap: refuseIfChanged,
        });
      } else {
        refuseIfChanged();
        rmSync(path, { force: true });
      }
    }
  } catch (error) {
    dropListings();
    throw error;
  }
  if (changes.size > 0) relist(store, [...changes.keys()]);
}

/** The file that holds each of these lessons, as a line or as a record. */
function holdersOf(store: Store, wanted: Retirement[]): Map<string, string> {
  const ids = new Set(wanted.flatMap(({ id, replacedBy }) => [id, replacedBy]));
  const { lessons, records } = linesOfLessonFiles(store);
  // An empty text makes every line a candidate, as is needed where only an id is known.
  const texts = wanted.map(({ lesson, replacedBy }) => replacedBy ? "" : lesson?.content ?? "");
  const found = [...splitLines(records), ...candidateLines(lessons, texts)].flatMap(({ bytes }) => {
    const id = readRecordOfLine(bytes)?.id ?? "";
    return ids.has(id) ? [[String(bytes).trim(), id] as const] : [];
  });
  const idOfLine = new Map(found);
  const holders = new Map<string, string>();
  for (const [name, file] of found.length > 0 ? readLessonFiles(store) : []) {
    for (const line of linesOf(file)) {
      const id = idOfLine.get(String(line).trim());
      if (id && !(holders.has(id) && isRecordLine(line))) holders.set(id, name);
    }
  }
  return holders;
}

/** Where git gives no answer, every file counts as tracked, and so none is moved. */
function trackedTest(store: Store): (name: string) => boolean {
  const tracked = once(() => {
    const names = repositoryOf(store) ? listPaths(store.folder, "ls-files", [LESSON_FOLDER]) : [];
    return names && new Set(names);
  });
  return (name) => tracked()?.has(name) ?? true;
}

/** Appends each line to its lesson's file. Call it only under the lock. */
export function appendToLessonFiles(store: Store, lines: Buffer[]): void {
  const steps = lines.flatMap((line) => {
    const record = readRecordOfLine(line);
    return record ? [{ line, record }] : [];
  });
  const holders = holdersOf(store, steps.map(({ record }) => record));
  const isTracked = trackedTest(store);
  const changes: Changes = new Map();
  const current = (name: string): Buffer[] =>
    changes.get(name) ?? linesOf(readLessonFiles(store).get(name));
  const move = (from: string, to: string): void => {
    if (from === to || current(from).length === 0) return;
    changes.set(to, [...current(to), ...current(from)]).set(from, []);
    for (const [id, name] of holders) if (name === from) holders.set(id, to);
  };

  for (const { line, record: { id, replacedBy, isWithheld } } of steps) {
    let home = holders.get(id) ?? fileNamed(id);
    const successor = holders.get(replacedBy);
    if (isWithheld && home === fileNamed(id) && !isTracked(home)) {
      // Another checkout may yet commit this lesson under that name, which must not conflict.
      const other = successor ?? fileNamed(`retired ${id}`);
      move(home, other);
      home = other;
    } else if (successor && !isTracked(successor)) move(successor, home);
    changes.set(home, [...current(home), line]);
    holders.set(id, home);
  }
  save(store, changes);
}

/** Keeps of each file's lines what `keep` gives for each. Call it only under the lock. */
export function compactLessonFiles(
  store: Store,
  keep: (line: Buffer, name: string) => Buffer | undefined,
): void {
  const changes: Changes = new Map();
  for (const [name, file] of readLessonFiles(store)) {
    const lines = linesOf(file);
    const kept = lines.map((line) => keep(line, name));
    if (kept.some((line, at) => line !== lines[at])) {
      changes.set(name, kept.filter((line) => line !== undefined));
    }
  }
  save(store, changes);
}
