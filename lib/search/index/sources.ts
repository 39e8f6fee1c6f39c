import { DatabaseSync } from "node:sqlite";
import { LESSON_FILES, pathIn, readStoreFile, type Store } from "../../store/files.ts";
import { stampOf } from "../../support/files.ts";
import { hasTables, readMeta } from "./schema.ts";

/** A file of lessons that the index follows. */
export interface Source {
  name: string;
  /** Higher for a file of older lessons. */
  age: number;
  /** Changes whenever the content does. */
  stamp(): string;
  read(): Buffer;
}

/** In the order in which a reader without the lock sees every lesson. */
export function sourcesOf(store: Store): Source[] {
  return LESSON_FILES.map((name, age) => ({
    name,
    age,
    stamp: () => stampOf(pathIn(store, name)),
    read: () => readStoreFile(store, name),
  }));
}

export function isIndexed(db: DatabaseSync, source: Source): boolean {
  return readMeta(db, source.name) === source.stamp();
}

export function isCurrent(db: DatabaseSync, store: Store): boolean {
  return hasTables(db) && sourcesOf(store).every((source) => isIndexed(db, source));
}
