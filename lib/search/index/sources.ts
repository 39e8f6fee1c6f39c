import { DatabaseSync } from "node:sqlite";
import { journalLines, localFiles, sharedFiles } from "../../store/contents.ts";
import { ACTIVE, LESSON_FILES, pathIn, RETIRED } from "../../store/files.ts";
import type { Store } from "../../store/store.ts";
import { stampOf } from "../../support/files.ts";
import { fingerprint } from "../../support/fingerprint.ts";
import { hasTables, readMeta } from "./schema.ts";

/** A file of lessons. */
export interface Source {
  name: string;
  /** Higher for a file of older lessons. */
  age: number;
  /** Changes whenever the content does. */
  stamp(): string;
  read(): Buffer;
}

export const JOURNAL_AGE = LESSON_FILES.length;

/** The store's files, and last the lessons that only the journal has. */
export function sourcesOf(store: Store): Source[] {
  const [lessons, records] = [journalLines(store, ACTIVE), journalLines(store, RETIRED)];
  const files = LESSON_FILES.map((name, age) => ({
    name,
    age,
    stamp: () =>
      stampOf(pathIn(store, name)) + (name === RETIRED ? fingerprint(String(records)) : ""),
    read: () => (name === RETIRED ? localFiles : sharedFiles)(store)(name),
  }));
  return [...files, {
    name: "journal",
    age: JOURNAL_AGE,
    stamp: () => fingerprint(String(lessons)),
    read: () => lessons,
  }];
}

export function isIndexed(db: DatabaseSync, source: Source): boolean {
  return readMeta(db, source.name) === source.stamp();
}

export function isCurrent(db: DatabaseSync, store: Store): boolean {
  return hasTables(db) && sourcesOf(store).every((source) => isIndexed(db, source));
}
