import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pastErrors } from "../history/errors.ts";
import { rewriteHistory } from "../history/file.ts";
import { errorsOf } from "../history/traps.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { errorsQuoted } from "../lesson/rivals.ts";
import type { Project } from "../project/project.ts";
import { indexPath, withIndex } from "../search/index/open_index.ts";
import { redact } from "../secrets/redact.ts";
import { changeStore } from "../store/change.ts";
import { copyEntries } from "../store/copy/entries.ts";
import { dropIfPossible } from "../store/copy/keep.ts";
import { LAVRA_INDEX, pathIn, type Store, storeOf } from "../store/files.ts";
import { purge, restore, retire, type Retiree } from "../store/retire.ts";
import { predecessors, retirementsOf } from "../store/retirements.ts";
import { readCache } from "../support/cache.ts";
import { messageOf, unlessMissing } from "../support/errors.ts";
import { cacheFolder } from "../support/user_folders.ts";
import { scrubActivity } from "./activity.ts";
import { asItStands, type Found } from "./look_up.ts";
import { type Aftermath, inOneChange } from "./safety.ts";

/** Retires lessons within a change. Returns what could not be done as well, with its remedy. */
export function retireLessons(project: Project, unwanted: Retiree[]): string | undefined {
  const cause = retire(storeOf(project.root), unwanted);
  const ids = unwanted.map(({ id }) => id).join(" ");
  return cause &&
    `${ids} is retired, but its text is still in the store (${cause}). Mend that, and run: hardwon forget ${ids}`;
}

/** Takes lessons out of use. One that was dropped with its commit reaches no file for this. */
export function forgetLessons(
  project: Project,
  wanted: Found[],
  reason?: string,
): { found: Found[]; leftover?: string; aftermath: Aftermath } {
  return inOneChange(project, () => {
    const found = wanted.map((each) => asItStands(project, each));
    const dropped = found.filter(({ isDropped }) => isDropped).map(({ id }) => id);
    dropIfPossible(storeOf(project.root), ({ id }) => dropped.includes(id));
    const unwanted = found.filter(({ isDropped }) => !isDropped)
      .map((each) => ({ ...each, reason: reason && redact(reason) }));
    return { found, leftover: retireLessons(project, unwanted) };
  });
}

/** Deletes each cache that knows one of the lessons, of any worktree or release, and their words in the log. */
export async function scrubTraces(store: Store, ids: string[]): Promise<void> {
  const wasIndexed = existsSync(indexPath(store));
  for (const name of unlessMissing(() => readdirSync(cacheFolder())) ?? []) {
    const path = join(cacheFolder(), name);
    // These hold lines, in which an id is not written.
    const holdsLines = /\.(?:overlay|removals)\.json$/.test(name);
    if (holdsLines || ids.some((id) => readCache(path)?.includes(id))) {
      rmSync(path, { force: true });
    }
  }
  scrubActivity(ids);
  // At once, so that no hook has to make do with part of an index.
  if (wasIndexed) await withIndex(store, {}, () => {});
}

/** The line of a lesson's error may hold the very secret that it is purged for. */
function scrubHistory(root: string, lessons: Lesson[]): void {
  rewriteHistory(root, (entries) => {
    const errors = pastErrors(entries);
    const signatures = lessons.flatMap((
      lesson,
    ) => [...errorsQuoted(lesson), ...errorsOf(lesson, errors).map(({ signature }) => signature)]);
    return entries.filter((entry) =>
      !("signature" in entry && signatures.includes(entry.signature ?? ""))
    );
  });
}

export interface Purged {
  /** The lessons, and the wordings that they replaced. */
  ids: string[];
  /** The other worktrees that recorded any of them. */
  worktrees: string[];
  /** Lavra's database, where there is one. It has their text too. */
  lavraIndex?: string;
  aftermath: Aftermath;
}

/** Removes lessons with their text, or throws. */
export async function purgeLessons(project: Project, wanted: Found[]): Promise<Purged> {
  const store = storeOf(project.root);
  const given = wanted.map(({ id }) => id);
  try {
    const purged = changeStore(store, () => {
      const ids = [...given, ...predecessors(retirementsOf(store), given).map(({ id }) => id)];
      const origins = copyEntries(store).filter(({ id }) => ids.includes(id)).map(({ root }) =>
        root
      );
      // First, so that catching up with git cannot put the text back, or name it.
      purge(store, ids);
      const worktrees = [...new Set(origins)].filter((root) =>
        root !== store.root && existsSync(root)
      );
      return inOneChange(project, () => ({ ids, worktrees }));
    });
    await scrubTraces(store, purged.ids);
    scrubHistory(project.root, wanted.flatMap(({ lesson }) => lesson ?? []));
    return { ...purged, lavraIndex: [pathIn(store, LAVRA_INDEX)].find((path) => existsSync(path)) };
  } catch (error) {
    throw new Error(
      `the text is not gone yet (${messageOf(error)}). Mend that, and run: hardwon forget --purge ${
        given.join(" ")
      }`,
    );
  }
}

/** Says for each lesson whether it was out of use. */
export function restoreLessons(
  project: Project,
  ids: string[],
): { restored: boolean[]; aftermath: Aftermath } {
  const result = inOneChange(
    project,
    () => ({ restored: ids.map((id) => restore(storeOf(project.root), id)) }),
  );
  const others = (lessons: Lesson[] = []): Lesson[] =>
    lessons.filter(({ id }) => !ids.includes(id));
  const { revived, dropped } = result.aftermath;
  return {
    ...result,
    aftermath: { ...result.aftermath, revived: others(revived), dropped: others(dropped) },
  };
}
