import type { DatabaseSync } from "node:sqlite";
import {
  ACTIVE,
  ARCHIVE,
  LESSON_FILES,
  MAX_STORE_BYTES,
  readStoreFile,
  RETIRED,
  type Store,
} from "../../store/files.ts";
import { NEWLINE, splitLines } from "../../store/lines.ts";
import { faultIn, lessonIn, readLine } from "../../store/parse_line.ts";
import { isRetired, readStandings } from "../../store/standings.ts";
import {
  createTables,
  emptyTables,
  hasTables,
  inTransaction,
  readLengths,
  writeMeta,
} from "./schema.ts";
import { readSource, type Source, stampOf, UNREAD } from "./sources.ts";
import { dropLines, indexLines, type Placed } from "./writer.ts";

export interface SyncOptions {
  /** No further batch starts after this `Date.now()` value. The next run goes on from there. */
  deadline: number;
  /** Called between batches with the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

interface Snapshot {
  name: string;
  stamp: string;
  bytes: Buffer;
}

/** Each batch is one transaction: small enough to end in time, large enough to be worth it. */
const BATCH_BYTES = 1024 * 1024;
const MAX_BATCH_LINES = 5000;

/** A file's places start here, so that they order lines as the store does: oldest first. */
function firstPlace(name: string): number {
  return [ARCHIVE, ACTIVE, RETIRED].indexOf(name) * MAX_STORE_BYTES;
}

function dropFile(db: DatabaseSync, name: string): void {
  dropLines(db, firstPlace(name), firstPlace(name) + MAX_STORE_BYTES);
}

async function digestOf(bytes: Buffer, length: number): Promise<string> {
  const prefix = bytes.subarray(0, length) as Uint8Array<ArrayBuffer>;
  return Buffer.from(await crypto.subtle.digest("SHA-1", prefix)).toString("hex");
}

function readBatch(
  { name, bytes }: Snapshot,
  from: number,
): { lines: Placed[]; end: number; unreadable: number } {
  const lines: Placed[] = [];
  let end = from;
  let count = 0;
  let unreadable = 0;
  for (const line of splitLines(bytes, from)) {
    const reading = readLine(line.bytes);
    const lesson = lessonIn(reading);
    if (lesson) lines.push({ lesson, place: firstPlace(name) + line.offset });
    else if (faultIn(reading, lesson)) unreadable++;
    end += line.bytes.length;
    if (end - from >= BATCH_BYTES || ++count >= MAX_BATCH_LINES) break;
  }
  return { lines, end, unreadable };
}

/** Writes only if no other hook has moved the file's source on since we read it. */
function advance(
  db: DatabaseSync,
  name: string,
  from: Source,
  to: Source,
  write: () => void,
): boolean {
  return inTransaction(db, () => {
    if (JSON.stringify(readSource(db, name)) !== JSON.stringify(from)) return false;
    write();
    writeMeta(db, name, JSON.stringify(to));
    return true;
  });
}

function syncRetired(db: DatabaseSync, { name, stamp, bytes }: Snapshot): void {
  const standings = [...readStandings(bytes).values()];
  advance(db, name, readSource(db, name), { ...UNREAD, stamp }, () => {
    dropFile(db, name);
    db.exec("DELETE FROM retired");
    const add = db.prepare("INSERT INTO retired VALUES (?)");
    for (const { id } of standings.filter(isRetired)) add.run(id);
    const restored = standings.flatMap((standing) =>
      isRetired(standing) ? [] : standing.lesson ?? []
    );
    indexLines(db, restored.map((lesson, at) => ({ lesson, place: firstPlace(name) + at })));
  });
}

/** Indexes a batch, going on from the last one if all before it is unchanged. Returns its end. */
async function syncBatch(db: DatabaseSync, snapshot: Snapshot, trusted: Source): Promise<Source> {
  const { name, bytes } = snapshot;
  const saved = readSource(db, name);
  const continues = saved.digest === trusted.digest ||
    (bytes[saved.offset - 1] === NEWLINE && await digestOf(bytes, saved.offset) === saved.digest);
  const start = continues ? saved : UNREAD;
  const { lines, end, unreadable } = readBatch(snapshot, start.offset);
  const next = {
    stamp: end === bytes.length ? snapshot.stamp : "",
    offset: end,
    digest: await digestOf(bytes, end),
    unreadable: start.unreadable + unreadable,
  };
  const advanced = advance(db, name, saved, next, () => {
    if (start.offset === 0) dropFile(db, name);
    indexLines(db, lines);
  });
  return advanced ? next : UNREAD;
}

/** Docs that left the store stay in the postings, until they outnumber the rest. */
function isMostlyWaste(db: DatabaseSync): boolean {
  const lengths = readLengths(db);
  const live = lengths.filter(Boolean).length;
  const isSettled = LESSON_FILES.every((name) => readSource(db, name).stamp !== "");
  return isSettled && lengths.length - live > live + 1000;
}

/** Brings the index up to date with the store's files, as far as the deadline allows. */
export async function syncIndex(
  db: DatabaseSync,
  store: Store,
  options: SyncOptions,
): Promise<void> {
  if (!hasTables(db)) inTransaction(db, () => hasTables(db) || createTables(db));
  if (isMostlyWaste(db)) inTransaction(db, () => isMostlyWaste(db) && emptyTables(db));
  // The stamp comes first: a write after it makes the next run look again.
  const changed = LESSON_FILES.flatMap((name): Snapshot[] => {
    const stamp = stampOf(store, name);
    return readSource(db, name).stamp === stamp
      ? []
      : [{ name, stamp, bytes: readStoreFile(store, name) }];
  });
  for (const snapshot of changed) if (snapshot.name === RETIRED) syncRetired(db, snapshot);

  const files = changed.filter(({ name }) => name !== RETIRED);
  const total = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  let done = 0;
  for (const snapshot of files) {
    let source = await syncBatch(db, snapshot, UNREAD);
    while (source.stamp === "" && Date.now() < options.deadline) {
      options.onProgress?.((done + source.offset) / total);
      source = await syncBatch(db, snapshot, source);
    }
    done += snapshot.bytes.length;
  }
}
