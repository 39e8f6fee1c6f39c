import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { LessonIndex } from "../../lib/search/index/lesson_index.ts";
import { syncIndex } from "../../lib/search/index/sync.ts";
import { storeOf } from "../../lib/store/store.ts";
import { lesson, STORE, toLines } from "./sandbox.ts";

/** Runs `read` on an index of these lessons in memory. It needs no binary. */
export function withLessons(lessons, read) {
  const root = mkdtempSync(join(tmpdir(), "hardwon-index-"));
  const db = new DatabaseSync(":memory:");
  const store = storeOf({ root, checkout: root });
  const write = (file, given) =>
    writeFileSync(join(root, file), toLines(given.map((fields) => lesson(fields))));
  const sync = (deadline = Infinity) => {
    syncIndex(db, store, { deadline });
    return new LessonIndex(db, store);
  };
  try {
    mkdirSync(store.folder, { recursive: true });
    write(STORE, lessons);
    return read(sync(), { write, sync });
  } finally {
    db.close();
    rmSync(root, { recursive: true });
  }
}

export const contentsOf = (found) => found.map(({ lesson }) => lesson.content);
