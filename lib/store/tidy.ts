import { fingerprint } from "../support/fingerprint.ts";
import { type Line, readLines, storeLines } from "./contents.ts";
import { ACTIVE, ARCHIVE, readStoreFile, RETIRED, rewriteLines, type Store } from "./files.ts";
import { withWriteLock } from "./lock.ts";

export interface Repairs {
  file: string;
  doubled: number;
  markers: number;
  doubleEncoded: number;
}

export function countRepairs({ doubled, markers, doubleEncoded }: Repairs): number {
  return doubled + markers + doubleEncoded;
}

/** Is shown the store's lines in order. It drops one only where an identical one stays. */
export class RepairFinder {
  private readonly repairs = new Map<string, Repairs>();
  private readonly seen = new Set<string>();

  /** What a tidy file has in the line's place, if anything. */
  keptOf({ file, reading, bytes, lesson }: Line): Buffer | undefined {
    if (reading.kind === "conflict marker") return this.drop(file, "markers");
    if (reading.kind !== "object") return bytes;
    const identity = `${file === RETIRED} ${lesson?.id} ${fingerprint(reading.json)}`;
    if (this.seen.has(identity)) return this.drop(file, "doubled");
    this.seen.add(identity);
    if (!reading.doubleEncoded) return bytes;
    this.drop(file, "doubleEncoded");
    return Buffer.from(reading.json);
  }

  found(): Repairs[] {
    return [...this.repairs.values()];
  }

  private drop(file: string, why: Exclude<keyof Repairs, "file">): undefined {
    const repairs = this.repairs.get(file) ?? { file, doubled: 0, markers: 0, doubleEncoded: 0 };
    repairs[why]++;
    this.repairs.set(file, repairs);
  }
}

/** The lossless repairs that the store needs, file by file. */
export function neededRepairs(lines: Iterable<Line>): Repairs[] {
  const finder = new RepairFinder();
  for (const line of lines) finder.keptOf(line);
  return finder.found();
}

/** Makes the lossless repairs, and returns them. */
export function tidy(store: Store): Repairs[] {
  if (neededRepairs(storeLines(store)).length === 0) return [];
  return withWriteLock(store, () => {
    const finder = new RepairFinder();
    for (const name of [ARCHIVE, ACTIVE, RETIRED]) {
      const before = readStoreFile(store, name);
      const kept = readLines(name, before).flatMap((line) => finder.keptOf(line) ?? []);
      if (finder.found().some(({ file }) => file === name)) rewriteLines(store, name, before, kept);
    }
    return finder.found();
  });
}
