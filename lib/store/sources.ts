import { stampOf } from "../support/files.ts";
import { LESSON_FILES, pathIn, readStoreFile, type Store } from "./files.ts";

/** A file of lessons. */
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
