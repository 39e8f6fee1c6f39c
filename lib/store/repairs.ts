import { fingerprint } from "../support/fingerprint.ts";
import { sum } from "../support/lists.ts";
import { retirementsOf, sharedFiles, storeLines } from "./contents.ts";
import {
  ACTIVE,
  appendLines,
  ARCHIVE,
  compact,
  LESSON_FILES,
  readStoreFile,
  RETIRED,
  UNREADABLE,
} from "./files.ts";
import { withWriteLock } from "./lock.ts";
import { readLines, type StoreLine, toStoreLine } from "./parse_line.ts";
import { isPurged, type Retirement } from "./retirements.ts";
import type { Store } from "./store.ts";

export interface Repairs {
  file: string;
  doubled: number;
  markers: number;
  doubleEncoded: number;
  /** Lines with the text of a purged lesson, which a merge brought back. */
  purged: number;
}

export function countRepairs({ doubled, markers, doubleEncoded, purged }: Repairs): number {
  return doubled + markers + doubleEncoded + purged;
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
  keptOf({ file, parsed, bytes, lesson }: StoreLine): Buffer | undefined {
    if (parsed.kind === "conflict marker") return this.drop(file, "markers");
    if (parsed.kind !== "object") return bytes;
    if (lesson && isPurged(this.retirements.get(lesson.id))) return this.drop(file, "purged");
    const identity = `${file === RETIRED} ${lesson?.id} ${fingerprint(parsed.json)}`;
    if (this.seen.has(identity)) return this.drop(file, "doubled");
    this.seen.add(identity);
    if (!parsed.doubleEncoded) return bytes;
    this.drop(file, "doubleEncoded");
    return Buffer.from(parsed.json);
  }

  found(): Repairs[] {
    return [...this.repairs.values()];
  }

  private drop(file: string, why: Exclude<keyof Repairs, "file">): undefined {
    const repairs = this.repairs.get(file) ??
      { file, doubled: 0, markers: 0, doubleEncoded: 0, purged: 0 };
    repairs[why]++;
    this.repairs.set(file, repairs);
  }
}

/** The lossless repairs that the store needs, file by file. */
export function neededRepairs(store: Store): Repairs[] {
  const finder = new RepairFinder(retirementsOf(store));
  for (const line of storeLines(sharedFiles(store))) finder.keptOf(line);
  return finder.found();
}

/** Makes the lossless repairs, and returns them. */
export function tidy(store: Store): Repairs[] {
  if (neededRepairs(store).length === 0) return [];
  return withWriteLock(store, () => {
    const finder = new RepairFinder(retirementsOf(store));
    for (const name of [ARCHIVE, ACTIVE, RETIRED]) {
      compact(store, name, (bytes) => finder.keptOf(toStoreLine(name, bytes)));
    }
    return finder.found();
  });
}

/** Moves the unreadable lines, byte for byte, to a file beside the store. Returns how many. */
export function setAsideUnreadable(store: Store): number {
  return withWriteLock(store, () =>
    sum(LESSON_FILES.map((name) => {
      const aside = readLines(name, readStoreFile(store, name)).filter(({ problem }) => problem)
        .map(({ bytes }) => bytes);
      appendLines(store, UNREADABLE, aside);
      const saved = new Set(aside.map((line) => line.toString("latin1")));
      compact(store, name, (line) => saved.has(line.toString("latin1")) ? undefined : line);
      return aside.length;
    })));
}
