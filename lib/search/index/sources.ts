import { DatabaseSync } from "node:sqlite";
import { LESSON_FOLDER } from "../../project/project.ts";
import { journalLines, localFiles } from "../../store/contents.ts";
import {
  ACTIVE,
  ARCHIVE,
  KNOWLEDGE_FILES,
  pathIn,
  readStoreFile,
  RETIRED,
} from "../../store/files.ts";
import { linesOfLessonFiles, listLessonFiles } from "../../store/lesson_files.ts";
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

export const JOURNAL_AGE = KNOWLEDGE_FILES.length;

/** The lessons' own files, the three files, and last the lessons that only the journal has. */
export function sourcesOf(store: Store): Source[] {
  const [lessons, records] = [journalLines(store, ACTIVE), journalLines(store, RETIRED)];
  const folderStamp = (): string => listLessonFiles(store).stamp;
  const fileStamp = (name: string): string => stampOf(pathIn(store, name));
  return [
    {
      name: LESSON_FOLDER,
      age: -1,
      stamp: folderStamp,
      read: () => linesOfLessonFiles(store).lessons,
    },
    ...[ACTIVE, ARCHIVE].map((name, age) => ({
      name,
      age,
      stamp: () => fileStamp(name),
      read: () => readStoreFile(store, name),
    })),
    {
      name: RETIRED,
      age: 2,
      stamp: () => fileStamp(RETIRED) + folderStamp() + fingerprint(String(records)),
      read: () => localFiles(store)(RETIRED),
    },
    {
      name: "journal",
      age: JOURNAL_AGE,
      stamp: () => fingerprint(String(lessons)),
      read: () => lessons,
    },
  ];
}

export function isIndexed(db: DatabaseSync, source: Source): boolean {
  return readMeta(db, source.name) === source.stamp();
}

export function isCurrent(db: DatabaseSync, store: Store): boolean {
  return hasTables(db) && sourcesOf(store).every((source) => isIndexed(db, source));
}
