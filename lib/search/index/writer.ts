import type { DatabaseSync } from "node:sqlite";
import type { Lesson } from "../../lesson/lesson.ts";
import { filesOf } from "../../lesson/mentions.ts";
import { ownText } from "../../lesson/trailing_shell.ts";
import { asString } from "../../support/json.ts";
import { errorTerm, fileTerm, tagTerm, tokenize } from "../text/terms.ts";
import { backwards, readLengths, toPosting, writeMeta } from "./schema.ts";

/** A lesson, and where its line is. */
export interface Placed {
  lesson: Lesson;
  chunk: number;
  age: number;
}

/** What a batch of new docs adds to the `terms` and `words` tables. */
class Vocabulary {
  private readonly postings = new Map<string, number[]>();
  private readonly words = new Set<string>();

  post(term: string, doc: number, count = 1): void {
    const postings = this.postings.get(term);
    if (postings) postings.push(toPosting(doc, count));
    else this.postings.set(term, [toPosting(doc, count)]);
  }

  /** Returns the lesson's terms in order. */
  add(doc: number, lesson: Lesson): string[] {
    const tokens = tokenize(ownText(lesson));
    const terms = tokens.map(({ term }) => term);
    const counts = new Map<string, number>();
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    for (const [term, count] of counts) this.post(term, doc, count);
    for (const { word, kind } of tokens) {
      if (kind !== "pair" && word.length >= 4) this.words.add(word);
    }
    return terms;
  }

  save(db: DatabaseSync): void {
    const append = db.prepare(`INSERT INTO terms VALUES (?, ?)
      ON CONFLICT (term) DO UPDATE SET postings = CAST(postings || excluded.postings AS BLOB)`);
    for (const [term, postings] of this.postings) {
      append.run(term, new Uint8Array(Uint32Array.from(postings).buffer));
    }
    const addWord = db.prepare("INSERT OR IGNORE INTO words VALUES (?, ?)");
    for (const word of this.words) if (!/\d/.test(word)) addWord.run(word, backwards(word));
  }
}

/** The terms of a lesson's files, tags and error, which can change while its id stays. */
function labelsOf(lesson: Lesson): Set<string> {
  const errors = Object.values(lesson.error ?? {}).map(errorTerm);
  return new Set([...filesOf(lesson).map(fileTerm), ...lesson.tags.map(tagTerm), ...errors]);
}

function saveLengths(db: DatabaseSync, lengths: Uint16Array): void {
  writeMeta(db, "lengths", new Uint8Array(lengths.slice().buffer));
}

/** Adds lines. Only a lesson that the index has never seen is split into terms. */
export function indexLines(db: DatabaseSync, lines: Placed[]): void {
  if (lines.length === 0) return;
  const findDoc = db.prepare("SELECT doc, length, labels FROM docs WHERE id = ?");
  const relabel = db.prepare("UPDATE docs SET labels = ? WHERE doc = ?");
  const addDoc = db.prepare("INSERT INTO docs VALUES (?, ?, ?, ?, '')");
  const addLine = db.prepare("INSERT INTO lines VALUES (?, ?, ?, ?, ?, ?, ?)");
  const before = readLengths(db);
  const lengths = new Uint16Array(before.length + lines.length);
  lengths.set(before);
  const vocabulary = new Vocabulary();
  let docCount = before.length;
  for (const { lesson, chunk, age } of lines) {
    const known = findDoc.get(lesson.id);
    const doc = known ? Number(known.doc) : docCount++;
    if (known) lengths[doc] = Number(known.length);
    else {
      const terms = vocabulary.add(doc, lesson);
      const length = Math.max(1, terms.length);
      lengths[doc] = length;
      addDoc.run(doc, lesson.id, length, terms.join(" "));
    }
    const posted = new Set(asString(known?.labels).split("\n"));
    const fresh = labelsOf(lesson).difference(posted);
    for (const label of fresh) vocabulary.post(label, doc);
    if (fresh.size > 0) relabel.run([...posted, ...fresh].join("\n"), doc);
    addLine.run(chunk, age, doc, lesson.type, lesson.bead, lesson.ts, lesson.json);
  }
  vocabulary.save(db);
  saveLengths(db, lengths.subarray(0, docCount));
}

export function dropChunks(db: DatabaseSync, chunks: number[]): void {
  if (chunks.length === 0) return;
  const dropLines = db.prepare("DELETE FROM lines WHERE chunk = ? RETURNING doc");
  const dropChunk = db.prepare("DELETE FROM chunks WHERE chunk = ?");
  const anyLine = db.prepare("SELECT 1 FROM lines WHERE doc = ?");
  const lengths = readLengths(db);
  for (const chunk of chunks) {
    dropChunk.run(chunk);
    for (const { doc } of dropLines.all(chunk)) {
      if (!anyLine.get(Number(doc))) lengths[Number(doc)] = 0;
    }
  }
  saveLengths(db, lengths);
}
