import { stampOf } from "../support/files.ts";
import { copiedLines, copyStamp } from "./copy/entries.ts";
import {
  ACTIVE,
  ARCHIVE,
  LESSON_FILES,
  pathIn,
  readStoreFile,
  RETIRED,
  type Store,
} from "./files.ts";

/** A file of lessons. */
export interface Source {
  name: string;
  /** Higher for a file of older lessons. */
  age: number;
  /** Changes whenever the content does. */
  stamp(): string;
  read(): Buffer;
}

export function retiredSource(store: Store): Source {
  return {
    name: RETIRED,
    age: LESSON_FILES.indexOf(RETIRED),
    stamp: () => `${stampOf(pathIn(store, RETIRED))} ${copyStamp(store)}`,
    read: () => Buffer.concat([readStoreFile(store, RETIRED), copiedLines(store, RETIRED)]),
  };
}

/** In the order in which a reader without the lock sees every lesson. Settle the copy first. */
export function sourcesOf(store: Store): Source[] {
  const files = [ACTIVE, ARCHIVE].map((name, age) => ({
    name,
    age,
    stamp: () => stampOf(pathIn(store, name)),
    read: () => readStoreFile(store, name),
  }));
  const copy = {
    name: "safety copy",
    age: LESSON_FILES.length,
    stamp: () => copyStamp(store),
    read: () => copiedLines(store, ACTIVE),
  };
  return [...files, retiredSource(store), copy];
}
