import { existsSync, rmSync } from "node:fs";
import { migrateEarlierFiles } from "../history/earlier_files.ts";
import { pastErrors } from "../history/errors.ts";
import { History, scrubHistories } from "../history/file.ts";
import { addPurge, wordsToPurge } from "../history/purges.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { errorsQuoted } from "../lesson/rivals.ts";
import type { Project } from "../project/project.ts";
import { errorsOf } from "../recall/traps/rank.ts";
import { indexPath, withIndex } from "../search/index/open_index.ts";
import { termWeight } from "../search/rank/evidence.ts";
import { tokenize } from "../search/text/terms.ts";
import type { Wanted } from "../store/change_lines.ts";
import { readStore, retiredLesson, retirementsOf } from "../store/contents.ts";
import { LAVRA_INDEX, pathIn } from "../store/files.ts";
import { readJournal } from "../store/journal.ts";
import { lessonFileNames } from "../store/lesson_files.ts";
import { purge } from "../store/retire.ts";
import { predecessors } from "../store/retirements.ts";
import { type Store, storesFor } from "../store/store.ts";
import { changeStore } from "../store/writer.ts";
import { readCache } from "../support/cache.ts";
import { messageOf } from "../support/errors.ts";
import { filesBelow } from "../support/files.ts";
import { join } from "../support/paths.ts";
import { cacheFolder, stateFolder } from "../support/user_folders.ts";
import { inOneChange, newFilesSince, type WriteNotes } from "./change.ts";

export interface Purged {
  /** The lessons, and the wordings that they replaced. */
  ids: string[];
  /** The other worktrees that recorded any of them. */
  worktrees: string[];
  /** Lavra's database, where there is one. It has their text too. */
  lavraIndex?: string;
  notes: WriteNotes;
}

/** Deletes each cache that knows one of the lessons, of any worktree or release, and their words in the log. */
export function scrubTraces(here: Project, store: Store, ids: string[]): void {
  const wasIndexed = existsSync(indexPath(store));
  for (const path of filesBelow(cacheFolder())) {
    // Earlier releases cached lines in these, without their ids.
    const holdsLines = /\.(?:overlay|removals)\.json$/.test(path);
    if (holdsLines || ids.some((id) => readCache(path)?.includes(id))) {
      rmSync(path, { force: true });
    }
  }
  migrateEarlierFiles();
  scrubHistories(here.root, ids, store.scope === "personal");
  // At once, so that no hook has to make do with part of an index.
  if (wasIndexed) withIndex(store, {}, () => {});
}

const UNCOMMON = 0.7;

/** Any uncommon word of a purged lesson may be the secret, unless a lesson that stays has it too. */
function suspectWords(project: Project, lessons: Lesson[]): string[] {
  const words = new Set(lessons.flatMap(({ content }) => wordsToPurge(content)));
  const purged = new Set(lessons.map(({ id }) => id));
  for (const store of storesFor(project)) {
    for (const { id, content } of readStore(store).lessons.values()) {
      if (!purged.has(id)) { for (const word of wordsToPurge(content)) words.delete(word); }
    }
  }
  return [...words].filter((word) =>
    tokenize(word).some(({ term }) => termWeight(term) >= UNCOMMON)
  );
}

/** Noted before the text goes, so that a purge which is cut short can be run again. */
function notePurge(project: Project, lessons: Lesson[]): void {
  const errors = pastErrors(History.of(project.root).all());
  const signatures = lessons.flatMap((
    lesson,
  ) => [...errorsQuoted(lesson), ...errorsOf(lesson, errors).map(({ signature }) => signature)]);
  if (lessons.length > 0) addPurge(project.root, signatures, suspectWords(project, lessons));
}

/** Releases before 0.5.0 kept a session's open failures, with their text, and nothing reads them now. */
function deleteOpenFailures(): void {
  for (const path of filesBelow(join(stateFolder(), "sessions"))) {
    if (path.endsWith("/failures/open")) rmSync(path, { force: true });
  }
}

/** Removes lessons of one store with their text, or throws. `here` is the project whose errors they may quote. */
export function purgeLessons(
  here: Project,
  store: Store,
  wanted: Wanted[],
): Purged {
  const given = wanted.map(({ id }) => id);
  try {
    const purged = changeStore(store, () => {
      const all = [
        ...wanted,
        ...predecessors(retirementsOf(store), given).map((old) => ({
          id: old.id,
          lesson: retiredLesson(store, old),
        })),
      ];
      const ids = all.map(({ id }) => id);
      const origins = readJournal(store).filter(({ id }) => ids.includes(id)).map(({ root }) =>
        root
      );
      notePurge(here, all.flatMap(({ lesson }) => lesson ?? []));
      const before = lessonFileNames(store);
      // First, so that the text is neither named nor landed.
      purge(store, ids);
      const worktrees = [...new Set(origins)].filter((root) =>
        root !== store.root && existsSync(root)
      );
      const { notes } = inOneChange(store, () => ({}));
      return { ids, worktrees, notes: { ...notes, ...newFilesSince(store, before) } };
    });
    scrubTraces(here, store, purged.ids);

    deleteOpenFailures();
    return { ...purged, lavraIndex: [pathIn(store, LAVRA_INDEX)].find((path) => existsSync(path)) };
  } catch (error) {
    throw new Error(
      `the text is not gone yet (${messageOf(error)}). Mend that, and run: hardwon forget --purge ${
        given.join(" ")
      }`,
    );
  }
}
