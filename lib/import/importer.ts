import { readFileSync, statSync } from "node:fs";
import type { Project } from "../project/project.ts";
import type { Draft } from "../store/draft.ts";
import { MAX_STORE_BYTES } from "../store/files.ts";
import type { Contents } from "../store/fold.ts";

/** Something that was passed over. */
export interface Skip {
  why: string;
  /** Its line, where that helps to mend it. */
  where?: string;
  isUnreadable?: boolean;
}

export interface ImportedDraft extends Draft {
  /** Its text without the headings that it shares with its neighbours. */
  ownPart?: string;
}

export interface SourceStore extends Contents {
  /** What tells it from other stores. Absent for a mere file of lines, whose gaps say nothing. */
  name?: string;
}

/** What a source offered. */
export interface SourceContents {
  drafts: ImportedDraft[];
  skipped: Skip[];
  /** What a person should know about the source, a sentence each. */
  notes?: string[];
  /** The documents that were read. Whatever else the store has from them is out of date. */
  documents?: string[];
  /** What it holds, where it is another store. */
  store?: SourceStore;
}

export interface ImportContext {
  project: Project;
  /** Unix seconds, for what has no date. */
  now: number;
  onProgress(share: number): void;
}

export type Importer = (context: ImportContext) => SourceContents | Promise<SourceContents>;

export function readSource(path: string): Buffer {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat) {
    throw new Error(
      `there is no file ${path}. Give a file or a folder, or beads, mulch or memory.`,
    );
  }
  if (stat.size > MAX_STORE_BYTES) {
    throw new Error(`${path} is past the limit of 256 MB. Split it.`);
  }
  return readFileSync(path);
}
