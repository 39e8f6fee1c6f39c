import { readLines } from "./contents.ts";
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

/** Drops a line only where an identical one stays, so no field of any lesson is lost. */
function repairFile(
  file: string,
  content: Buffer,
  seen: Set<string>,
): { repairs: Repairs; lines: Buffer[] } {
  const repairs = { file, doubled: 0, markers: 0, doubleEncoded: 0 };
  const lines: Buffer[] = [];
  for (const { reading, bytes } of readLines(file, content)) {
    if (reading.kind === "conflict marker") repairs.markers++;
    else if (reading.kind !== "object") lines.push(bytes);
    else if (seen.has(reading.json)) repairs.doubled++;
    else {
      seen.add(reading.json);
      if (reading.doubleEncoded) repairs.doubleEncoded++;
      lines.push(reading.doubleEncoded ? Buffer.from(reading.json) : bytes);
    }
  }
  return { repairs, lines };
}

function repairStore(store: Store, write: boolean): Repairs[] {
  const seen = new Set<string>();
  return [ARCHIVE, ACTIVE, RETIRED].flatMap((file) => {
    const content = readStoreFile(store, file);
    const { repairs, lines } = repairFile(file, content, file === RETIRED ? new Set() : seen);
    if (countRepairs(repairs) === 0) return [];
    if (write) rewriteLines(store, file, content, lines);
    return [repairs];
  });
}

/** The lossless repairs that the store needs, file by file. */
export function neededRepairs(store: Store): Repairs[] {
  return repairStore(store, false);
}

/** Makes the lossless repairs, and returns them. */
export function tidy(store: Store): Repairs[] {
  if (neededRepairs(store).length === 0) return [];
  return withWriteLock(store, () => repairStore(store, true));
}
