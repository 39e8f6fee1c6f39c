import { fingerprint } from "../support/fingerprint.ts";
import { nowInSeconds } from "../support/time.ts";
import { linesAsSaved, retirementsOf } from "./contents.ts";
import { ACTIVE, appendLines, ARCHIVE, compact, RETIRED, UNREADABLE } from "./files.ts";
import { isLessonFile } from "./lesson_files.ts";
import { withWriteLock } from "./lock.ts";
import { JJ_CONFLICT, type StoreLine, toStoreLine } from "./parse_line.ts";
import {
  isPurged,
  readRecordOfLine,
  type Retirement,
  retirementLine,
  withoutText,
} from "./retirements.ts";
import type { Store } from "./store.ts";
import { compactLessonFiles } from "./write_lesson_files.ts";

export interface Repairs {
  file: string;
  /** The file has a conflict that only a person can settle, and is left alone. */
  isConflicted?: boolean;
  doubled: number;
  markers: number;
  doubleEncoded: number;
  /** Lines with the text of a purged lesson, which a merge brought back. */
  purged: number;
}

export function countRepairs({ doubled, markers, doubleEncoded, purged }: Repairs): number {
  return doubled + markers + doubleEncoded + purged;
}

/** In a lesson's own file, markers mean that two branches changed that lesson. */
export function marksConflict({ file, parsed, problem }: StoreLine): boolean {
  return problem === JJ_CONFLICT || (parsed.kind === "conflict marker" && isLessonFile(file));
}

/** Is shown the store's lines in order. It drops only a purged one, and one whose twin stays. */
export class RepairFinder {
  private readonly repairs = new Map<string, Repairs>();
  private readonly seen = new Set<string>();
  private readonly retirements: Map<string, Retirement>;

  constructor(retirements: Map<string, Retirement>) {
    this.retirements = retirements;
  }

  /** What a tidy file has in the line's place, if anything. */
  keptOf(line: StoreLine): Buffer | undefined {
    const { file, parsed, bytes, lesson, isRecord } = line;
    if (marksConflict(line)) {
      this.repairsOf(file).isConflicted = true;
      return bytes;
    }
    if (parsed.kind === "conflict marker") return this.drop(file, "markers");
    if (parsed.kind !== "object") return bytes;
    if (lesson && isPurged(this.retirements.get(lesson.id))) {
      this.drop(file, "purged");
      // A record of an edit stays without its text, so that `review` can still name the new wording.
      const record = isRecord ? readRecordOfLine(bytes) : undefined;
      return record?.replacedBy ? retirementLine(withoutText(record), nowInSeconds()) : undefined;
    }
    // A lesson's own file must stand by itself, since a revert can take any other away.
    const scope = isLessonFile(file) ? file : "";
    const identity = `${scope} ${isRecord} ${lesson?.id} ${fingerprint(parsed.json)}`;
    if (this.seen.has(identity)) return this.drop(file, "doubled");
    this.seen.add(identity);
    if (!parsed.doubleEncoded) return bytes;
    this.drop(file, "doubleEncoded");
    return Buffer.from(parsed.json);
  }

  found(): Repairs[] {
    return [...this.repairs.values()].map((repairs) =>
      repairs.isConflicted ? { ...noRepairs(repairs.file), isConflicted: true } : repairs
    );
  }

  private repairsOf(file: string): Repairs {
    const repairs = this.repairs.get(file) ?? noRepairs(file);
    this.repairs.set(file, repairs);
    return repairs;
  }

  private drop(file: string, why: "doubled" | "markers" | "doubleEncoded" | "purged"): undefined {
    this.repairsOf(file)[why]++;
  }
}

function noRepairs(file: string): Repairs {
  return { file, doubled: 0, markers: 0, doubleEncoded: 0, purged: 0 };
}

/** The lossless repairs that the store needs, file by file. */
export function neededRepairs(store: Store): Repairs[] {
  const finder = new RepairFinder(retirementsOf(store));
  for (const line of linesAsSaved(store)) finder.keptOf(line);
  return finder.found();
}

/** Keeps what `keep` gives for each line of each file that has no conflict. */
function compactAll(store: Store, keep: (line: StoreLine) => Buffer | undefined): void {
  const conflicted = new Set(linesAsSaved(store).filter(marksConflict).map(({ file }) => file));
  const keepIn = (bytes: Buffer, name: string): Buffer | undefined =>
    conflicted.has(name) ? bytes : keep(toStoreLine(name, bytes));
  for (const name of [ARCHIVE, ACTIVE, RETIRED]) {
    compact(store, name, (bytes) => keepIn(bytes, name));
  }
  compactLessonFiles(store, keepIn);
}

/** Makes the lossless repairs, and returns them. */
export function tidy(store: Store): Repairs[] {
  const needed = neededRepairs(store);
  if (needed.every(({ isConflicted }) => isConflicted)) return needed;
  return withWriteLock(store, () => {
    const finder = new RepairFinder(retirementsOf(store));
    compactAll(store, (line) => finder.keptOf(line));
    return [...finder.found(), ...needed.filter(({ isConflicted }) => isConflicted)];
  });
}

/** The lines that cannot be read, but for those of a file with a conflict. */
export function unreadableLines(store: Store): Buffer[] {
  const suspects = [...linesAsSaved(store).filter((line) => line.problem || marksConflict(line))];
  const conflicted = new Set(suspects.filter(marksConflict).map(({ file }) => file));
  return suspects.filter(({ file }) => !conflicted.has(file)).map(({ bytes }) => bytes);
}

/** Moves the unreadable lines, byte for byte, to a file beside the store. Returns how many. */
export function setAsideUnreadable(store: Store): number {
  return withWriteLock(store, () => {
    const aside = unreadableLines(store);
    appendLines(store, UNREADABLE, aside);
    const saved = new Set(aside.map((line) => line.toString("latin1")));
    compactAll(store, ({ bytes }) => saved.has(bytes.toString("latin1")) ? undefined : bytes);
    return aside.length;
  });
}
