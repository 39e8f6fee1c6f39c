import type { DatabaseSync } from "node:sqlite";

/** Part of the file's name. Raise it whenever the tables or the terms change. */
export const INDEX_VERSION = 5;

/**
 * An inverted index of our own, since FTS5 scores every match in SQL and so slows with the store.
 * `docs`, `terms` and `words` follow from a lesson's content and only grow; `chunks`, `lines`,
 * `retired` and the lengths in `meta` say which docs the store holds now.
 */
const TABLES = `
  CREATE TABLE meta (name TEXT PRIMARY KEY, value);
  CREATE TABLE docs (doc INTEGER PRIMARY KEY, id TEXT UNIQUE, length INTEGER, terms TEXT, labels TEXT);
  CREATE TABLE terms (term TEXT UNIQUE, postings BLOB);
  CREATE TABLE words (word TEXT PRIMARY KEY, backwards TEXT) WITHOUT ROWID;
  CREATE INDEX words_backwards ON words (backwards);
  CREATE TABLE chunks (chunk INTEGER PRIMARY KEY, source TEXT, digest TEXT, unreadable INTEGER, has_purged INTEGER, UNIQUE (source, digest));
  CREATE TABLE lines (chunk INTEGER, age INTEGER, doc INTEGER, type TEXT, bead TEXT COLLATE NOCASE, ts INTEGER, json TEXT);
  CREATE INDEX lines_chunk ON lines (chunk);
  CREATE INDEX lines_doc ON lines (doc);
  CREATE INDEX lines_bead ON lines (bead);
  CREATE INDEX lines_ts ON lines (ts);
  CREATE TABLE retired (id TEXT PRIMARY KEY, purged INTEGER) WITHOUT ROWID;`;

export function hasTables(db: DatabaseSync): boolean {
  return db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'meta'").get() !== undefined;
}

export function createTables(db: DatabaseSync): void {
  db.exec(TABLES);
}

export function emptyTables(db: DatabaseSync): void {
  for (const [, table] of TABLES.matchAll(/TABLE (\w+)/g)) db.exec(`DELETE FROM ${table}`);
}

export function readMeta(db: DatabaseSync, name: string): unknown {
  return db.prepare("SELECT value FROM meta WHERE name = ?").get(name)?.value;
}

export function writeMeta(db: DatabaseSync, name: string, value: string | Uint8Array): void {
  db.prepare("REPLACE INTO meta VALUES (?, ?)").run(name, value);
}

/** A blob's bytes, at an offset that a typed array can start on. */
function aligned(blob: unknown): ArrayBufferLike {
  if (!(blob instanceof Uint8Array)) return new ArrayBuffer(0);
  return blob.byteLength === blob.buffer.byteLength ? blob.buffer : blob.slice().buffer;
}

/** A posting is a doc's number times 256, plus how often the term occurs in it. */
export function toPosting(doc: number, count: number): number {
  return doc * 256 + Math.min(count, 255);
}

export function toPostings(blob: unknown): Uint32Array {
  return new Uint32Array(aligned(blob));
}

/** Each doc's number of terms, by its number. 0 where no line holds the doc any more. */
export function readLengths(db: DatabaseSync): Uint16Array {
  return new Uint16Array(aligned(readMeta(db, "lengths")));
}

export function backwards(word: string): string {
  return [...word].reverse().join("");
}

/** Runs `write` as one transaction, so that a killed hook leaves the index as it was. */
export function inTransaction<T>(db: DatabaseSync, write: () => T): T {
  db.exec("BEGIN IMMEDIATE");
  try {
    const result = write();
    db.exec("COMMIT");
    return result;
  } finally {
    if (db.isTransaction) db.exec("ROLLBACK");
  }
}
