import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import type { Lesson } from "../knowledge/lesson.ts";
import { couldMean, filesOf, isProjectPath } from "../knowledge/mentions.ts";
import { storeOf } from "../knowledge/store_files.ts";
import { filesEverTracked, historyStamp } from "../project/git.ts";
import type { Project } from "../project/project.ts";
import { inTransaction, readMeta, writeMeta } from "./index_schema.ts";
import { withIndex } from "./open_index.ts";

/** Finds the paths of a given file name that git tracks or once tracked. */
type Tracked = (name: string) => string[];

/** Asking git takes longer than a whole recall, so its answer is kept until the next commit. */
async function trackedFiles(db: DatabaseSync, root: string): Promise<Tracked> {
  const stamp = historyStamp(root);
  if (stamp === undefined) return () => [];
  if (readMeta(db, "history") === stamp) {
    const named = db.prepare("SELECT path FROM tracked WHERE name = ?");
    return (name) => named.all(name).map(({ path }) => String(path));
  }
  if (db.isTransaction) db.exec("COMMIT");
  const paths = await filesEverTracked(root);
  try {
    inTransaction(db, () => {
      db.exec("DELETE FROM tracked");
      const add = db.prepare("INSERT INTO tracked VALUES (?, ?)");
      for (const path of paths) add.run(basename(path), path);
      writeMeta(db, "history", stamp);
    });
  } catch { /* A busy or read-only cache only means asking git again. */ }
  const byName = Map.groupBy(paths, (path) => basename(path));
  return (name) => byName.get(name) ?? [];
}

/**
 * For each lesson's id, the files that it names and that the project once had but has no longer.
 * A name that never was a file here, such as Node.js, does not count. Ends the index's read view.
 */
export async function deletedFiles(
  db: DatabaseSync,
  project: Project,
  lessons: Lesson[],
): Promise<Map<string, string[]>> {
  const exists = (path: string): boolean => existsSync(join(project.checkout, path));
  const deleted = new Map<string, string[]>();
  let tracked: Tracked | undefined;
  for (const lesson of lessons) {
    const gone: string[] = [];
    for (const mention of filesOf(lesson).filter((path) => isProjectPath(path) && !exists(path))) {
      tracked ??= await trackedFiles(db, project.root);
      const meant = tracked(basename(mention)).filter((path) => couldMean(mention, path));
      if ((meant.length > 0 || lesson.files.includes(mention)) && !meant.some(exists)) {
        gone.push(mention);
      }
    }
    if (gone.length > 0) deleted.set(lesson.id, gone);
  }
  return deleted;
}

/** The same for a caller that has no index open. It does not wait for one to be built. */
export function findDeletedFiles(
  project: Project,
  lessons: Lesson[],
): Promise<Map<string, string[]>> {
  return withIndex(
    storeOf(project.root),
    { budgetMs: 0 },
    ({ db }) => deletedFiles(db, project, lessons),
  );
}
