import { type Contents, type Line, readStore } from "./contents.ts";
import { RETIRED, rewriteLines, type Store } from "./files.ts";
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
  given: Line[],
  seen: Set<string>,
): { repairs: Repairs; lines: Buffer[] } {
  const repairs = { file, doubled: 0, markers: 0, doubleEncoded: 0 };
  const lines: Buffer[] = [];
  for (const { reading, bytes } of given) {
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

/** The repairs that these lines of the store need, file by file, and what each file would keep. */
function planRepairs(lines: Line[]): { repairs: Repairs; lines: Buffer[] }[] {
  const seen = new Set<string>();
  return [...Map.groupBy(lines, ({ file }) => file)]
    .map(([file, own]) => repairFile(file, own, file === RETIRED ? new Set() : seen))
    .filter(({ repairs }) => countRepairs(repairs) > 0);
}

/** The lossless repairs that the store needs, file by file. */
export function neededRepairs({ lines }: Contents): Repairs[] {
  return planRepairs(lines).map(({ repairs }) => repairs);
}

/** Makes the lossless repairs, and returns them. */
export function tidy(store: Store): Repairs[] {
  if (neededRepairs(readStore(store)).length === 0) return [];
  return withWriteLock(store, () => {
    const { lines } = readStore(store);
    return planRepairs(lines).map(({ repairs, lines: kept }) => {
      const before = lines.filter(({ file }) => file === repairs.file).map(({ bytes }) => bytes);
      rewriteLines(store, repairs.file, Buffer.concat(before), kept);
      return repairs;
    });
  });
}
