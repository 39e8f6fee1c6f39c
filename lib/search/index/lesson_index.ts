import type { DatabaseSync, SQLInputValue, SQLOutputValue, StatementSync } from "node:sqlite";
import { type Lesson, toLesson } from "../../lesson/lesson.ts";
import { inScopeOf, type Store } from "../../store/store.ts";
import { asObject } from "../../support/json.ts";
import { backwards, readLengths, toPostings } from "./schema.ts";
import { isCurrent, JOURNAL_AGE } from "./sources.ts";

export interface Doc {
  /** Higher for one that was indexed later. */
  number: number;
  lesson: Lesson;
  /** Its terms in order, with a space between and around them. */
  terms: string;
}

export function termsIn({ terms }: Doc): string[] {
  return terms.trim().split(" ");
}

export interface Filter {
  types?: string[];
  /** Only the lessons of these beads. */
  beads?: string[];
  /** And those of the beads below this one, whose ids continue its own. */
  parent?: string;
}

const NEIGHBOURS_PER_END = 300;

/** Reads the index. Retired lessons never come out of it. */
export class LessonIndex {
  private readonly db: DatabaseSync;
  readonly store: Store;
  /** Each doc's number of terms, or 0 where it is gone or retired. */
  readonly lengths: Uint16Array;
  readonly count: number;
  readonly averageLength: number;
  private readonly statements = new Map<string, StatementSync>();

  constructor(db: DatabaseSync, store: Store) {
    this.db = db;
    this.store = store;
    const lengths = readLengths(db);
    for (const { doc } of this.rows("SELECT doc FROM retired CROSS JOIN docs USING (id)")) {
      lengths[Number(doc)] = 0;
    }
    let count = 0;
    let total = 0;
    for (let doc = 0; doc < lengths.length; doc++) {
      const length = lengths[doc] ?? 0;
      if (length > 0) count++;
      total += length;
    }
    this.lengths = lengths;
    this.count = count;
    this.averageLength = total / (count || 1);
  }

  postings(term: string): Uint32Array {
    return toPostings(this.rows("SELECT postings FROM terms WHERE term = ?", term)[0]?.postings);
  }

  /** The docs that hold a term, last indexed first. */
  docsWith(term: string): number[] {
    return Array.from(this.postings(term), (posting) => posting >>> 8)
      .filter((doc) => this.lengths[doc]).reverse();
  }

  /** The terms that start with a character, for a query of one Chinese character. */
  termsStartingWith(character: string): string[] {
    return this.rows(
      "SELECT term FROM terms WHERE term > ?1 AND term < ?1 || char(65535) LIMIT 30",
      character,
    )
      .map(({ term }) => String(term));
  }

  /** The store's words of about this length that start or end as this one does. */
  wordsNear(word: string, lengthMargin: number): string[] {
    const end = word.length >= 7 ? 3 : 2;
    const sharing = (column: string, text: string): string[] =>
      this.rows(
        `SELECT word FROM words WHERE ${column} >= ?1 AND ${column} < ?1 || char(65535)
          AND abs(length(word) - ?2) <= ?3 LIMIT ${NEIGHBOURS_PER_END}`,
        text.slice(0, end),
        word.length,
        lengthMargin,
      ).map((row) => String(row.word));
    return [...new Set([...sharing("word", word), ...sharing("backwards", backwards(word))])];
  }

  termsOf(doc: number): string {
    return ` ${this.rows("SELECT terms FROM docs WHERE doc = ?", doc)[0]?.terms} `;
  }

  doc(doc: number): Doc | undefined {
    // Picks the latest line of the newest file here, since sorting in SQLite would allocate for
    // each doc.
    const [row] = this.rows(
      "SELECT id, terms, json, age FROM docs JOIN lines USING (doc) WHERE doc = ? ORDER BY lines.rowid DESC",
      doc,
    ).sort((a, b) => Number(a.age) - Number(b.age));
    const json = String(row?.json);
    const lesson = row && toLesson(asObject(JSON.parse(json)), json, () => String(row.id));
    if (lesson && row.age === JOURNAL_AGE) lesson.isUnshared = true;
    return lesson &&
      { number: doc, lesson: inScopeOf(this.store, lesson), terms: ` ${row?.terms} ` };
  }

  /** The docs that pass the filter, newest first. */
  newest(limit: number, { types, beads, parent }: Filter = {}): number[] {
    const conditions = ["1"];
    const values: string[] = [];
    if (types) {
      conditions.push(
        `type IN (SELECT value FROM json_each(?${values.push(JSON.stringify(types))}))`,
      );
    }
    if (beads) {
      const list = values.push(JSON.stringify(beads));
      const above = values.push(parent ?? "\0");
      conditions.push(
        `(bead IN (SELECT value FROM json_each(?${list})) OR (bead > ?${above} || '.' AND bead < ?${above} || '/'))`,
      );
    }
    const where = conditions.join(" AND ");
    const sql = `SELECT doc FROM lines WHERE ${where} ORDER BY ts DESC, age, doc DESC`;
    const docs = new Set<number>();
    for (const row of this.db.prepare(sql).iterate(...values)) {
      if (docs.size >= limit) break;
      if (this.lengths[Number(row.doc)]) docs.add(Number(row.doc));
    }
    return [...docs];
  }

  lessons(docs: number[]): Lesson[] {
    return docs.flatMap((doc) => this.doc(doc)?.lesson ?? []);
  }

  docsWithId(start: string): number[] {
    return this.rows("SELECT doc FROM docs WHERE id >= ?1 AND id < ?1 || 'z'", start)
      .map(({ doc }) => Number(doc)).filter((doc) => this.lengths[doc]);
  }

  docsWithIds(ids: Iterable<string>): number[] {
    const list = JSON.stringify([...ids]);
    const sql = "SELECT doc FROM json_each(?) JOIN docs ON docs.id = value";
    return list === "[]" ? [] : this.rows(sql, list).map(({ doc }) => Number(doc));
  }

  /** Whether it holds all that the store's files do. */
  isComplete(): boolean {
    return isCurrent(this.db, this.store);
  }

  isIntact(): boolean {
    return this.rows("PRAGMA quick_check")[0]?.quick_check === "ok";
  }

  unreadableLines(): number {
    return Number(this.rows("SELECT total(unreadable) AS count FROM chunks")[0]?.count);
  }

  private rows(sql: string, ...values: SQLInputValue[]): Record<string, SQLOutputValue>[] {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, statement = this.db.prepare(sql));
    return statement.all(...values);
  }
}
