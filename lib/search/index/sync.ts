import type { DatabaseSync } from "node:sqlite";
import { RETIRED } from "../../store/files.ts";
import { fold } from "../../store/fold.ts";
import { dropListings } from "../../store/lesson_files.ts";
import { linesIn, readLines } from "../../store/parse_line.ts";
import { isPurged } from "../../store/retirements.ts";
import type { Store } from "../../store/store.ts";
import { type Chunk, chunksOf } from "./chunks.ts";
import {
  createTables,
  emptyTables,
  hasTables,
  inTransaction,
  readLengths,
  writeMeta,
} from "./schema.ts";
import { isIndexed, type Source, sourcesOf } from "./sources.ts";
import { dropChunks, indexLines, type Placed } from "./writer.ts";

export interface SyncOptions {
  /** No further batch starts after this `Date.now()` value. The next run goes on from there. */
  deadline: number;
  /** Called between batches with the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

interface Snapshot {
  source: Source;
  stamp: string;
  chunks: Chunk[];
}

/** Each batch is one transaction: small enough to end in time, large enough to be worth it. */
const BATCH_BYTES = 1024 * 1024;

function storedChunks(db: DatabaseSync, { name }: Source): Map<string, number> {
  const rows = db.prepare("SELECT digest, chunk FROM chunks WHERE source = ?").all(name);
  return new Map(rows.map(({ digest, chunk }) => [String(digest), Number(chunk)]));
}

/** The chunk's number, or undefined where another hook has added it. */
function addChunk(
  db: DatabaseSync,
  { name }: Source,
  digest: string,
  { unreadable = 0, hasPurged = false } = {},
): number | undefined {
  const row = db.prepare("INSERT OR IGNORE INTO chunks VALUES (NULL, ?, ?, ?, ?) RETURNING chunk")
    .get(name, digest, unreadable, Number(hasPurged));
  return row && Number(row.chunk);
}

/** Indexes the next chunks that the index lacks. Returns their size, which is 0 once it has all. */
function indexBatch(db: DatabaseSync, { source, chunks }: Snapshot): number {
  const stored = storedChunks(db, source);
  const placed: Placed[] = [];
  const purged = new Set(
    db.prepare("SELECT id FROM retired WHERE purged").all().map(({ id }) => id),
  );
  let size = 0;
  for (const { bytes, digest } of chunks) {
    if (size >= BATCH_BYTES) break;
    if (stored.has(digest)) continue;
    const lines = readLines(source.name, bytes);
    const lessons = lines.flatMap(({ lesson }) => lesson ?? []);
    // A merge can bring back a purged lesson's line. Its text must not get in here again.
    const kept = lessons.filter(({ id }) => !purged.has(id));
    const unreadable = lines.filter(({ problem }) => problem).length;
    const chunk = addChunk(db, source, digest, {
      unreadable,
      hasPurged: kept.length < lessons.length,
    });
    if (chunk === undefined) continue;
    placed.push(...kept.map((lesson) => ({ lesson, chunk, age: source.age })));
    size += bytes.length;
  }
  indexLines(db, placed);
  return size;
}

/** Drops the chunks that the files no longer have, once all of their present chunks are indexed. */
function dropStaleChunks(db: DatabaseSync, snapshots: Snapshot[]): void {
  // An earlier listing may be older than what another process has indexed since.
  dropListings();
  const gone: number[] = [];
  for (const { source, stamp, chunks } of snapshots) {
    const stored = storedChunks(db, source);
    // The file has changed again, and another hook may be further on.
    if (source.stamp() !== stamp || !chunks.every(({ digest }) => stored.has(digest))) return;
    for (const { digest } of chunks) stored.delete(digest);
    gone.push(...stored.values());
  }
  dropChunks(db, gone);
  for (const { source, stamp } of snapshots) writeMeta(db, source.name, stamp);
}

/** A chunk lacks the lessons that were purged when it was read. Another branch may not have that purge. */
function forgetChunksWithPurged(db: DatabaseSync): void {
  const rows = db.prepare("SELECT chunk, source FROM chunks WHERE has_purged").all();
  dropChunks(db, rows.map(({ chunk }) => Number(chunk)));
  for (const { source } of rows) writeMeta(db, String(source), "stale");
}

function syncRetired(db: DatabaseSync, source: Source): void {
  dropListings();
  const stamp = source.stamp();
  const { lessons: restored, retirements } = fold(linesIn(RETIRED, source.read()));
  db.exec("DELETE FROM retired");
  const add = db.prepare("INSERT INTO retired VALUES (?, ?)");
  for (const retirement of retirements.values()) {
    if (!restored.has(retirement.id)) add.run(retirement.id, Number(isPurged(retirement)));
  }
  dropChunks(db, [...storedChunks(db, source).values()]);
  forgetChunksWithPurged(db);
  const chunk = addChunk(db, source, "") ?? 0;
  indexLines(db, [...restored.values()].map((lesson) => ({ lesson, chunk, age: source.age })));
  writeMeta(db, source.name, stamp);
}

const TOLERATED_WASTE = 1000;

/** Docs that left the store stay in the postings, until they outnumber the rest. */
function isMostlyWaste(db: DatabaseSync): boolean {
  const lengths = readLengths(db);
  const live = lengths.filter(Boolean).length;
  return lengths.length - live > live + TOLERATED_WASTE;
}

/** Brings the index up to date with the store's files, as far as the deadline allows. */
export function syncIndex(
  db: DatabaseSync,
  store: Store,
  options: SyncOptions,
): void {
  if (!hasTables(db)) inTransaction(db, () => hasTables(db) || createTables(db));
  if (isMostlyWaste(db)) inTransaction(db, () => isMostlyWaste(db) && emptyTables(db));
  const { records = [], files = [] } = Object.groupBy(
    sourcesOf(store),
    ({ name }) => name === RETIRED ? "records" : "files",
  );
  for (const source of records) {
    if (!isIndexed(db, source)) {
      inTransaction(db, () => syncRetired(db, source));
    }
  }
  // The stamp is taken before the read, so that a write in between makes the next run look again.
  const snapshots = files.filter((source) => !isIndexed(db, source))
    .map((source): Snapshot => ({
      source,
      stamp: source.stamp(),
      chunks: chunksOf(source.read()),
    }));
  const total = snapshots.flatMap(({ chunks }) => chunks).reduce(
    (sum, { bytes }) => sum + bytes.length,
    0,
  );
  let done = 0;
  for (const snapshot of snapshots) {
    for (let size = BATCH_BYTES; size >= BATCH_BYTES; done += size) {
      if (done >= BATCH_BYTES && Date.now() >= options.deadline) return;
      options.onProgress?.(done / total);
      size = inTransaction(db, () => indexBatch(db, snapshot));
    }
  }
  inTransaction(db, () => dropStaleChunks(db, snapshots));
}
