/** What the hooks have done in a project on this machine, as numbers. A line holds additions. */

import { appendFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Moment } from "../project/catalogue.ts";
import { sharedRoot } from "../project/checkouts.ts";
import { readText, sizeOf } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { asObject, parseJson } from "../support/json.ts";
import { makePrivateFolder, PRIVATE_FILE, stateFolder } from "../support/user_folders.ts";

export type CountName =
  | `recalled:${Moment | "always"}`
  | `lesson:${string}`
  | "characters"
  | "stopped"
  | "nudged"
  | "asked"
  | "answered"
  | "repeatsWithLesson"
  | "repeatsWithoutLesson";

export type Tally = Partial<Record<CountName, number>>;

const MAX_FILE_BYTES = 512 * 1024;

function countsPath(root: string): string {
  return join(stateFolder(), "counts", `${fingerprint(sharedRoot(root))}.jsonl`);
}

export function lessonCounts(lessons: { id: string }[]): Tally {
  return Object.fromEntries(lessons.map(({ id }) => [`lesson:${id}`, 1]));
}

function totalIn(path: string): Tally {
  const total: Record<string, number> = {};
  for (const line of readText(path)?.split("\n") ?? []) {
    for (const [name, count] of Object.entries(asObject(parseJson(line)))) {
      if (typeof count === "number") total[name] = (total[name] ?? 0) + count;
    }
  }
  return total;
}

export function readCounts(root: string): Tally {
  return totalIn(countsPath(root));
}

/** Never throws: a count is not worth a fault. */
export function addCounts(root: string, tally: Tally): void {
  try {
    const path = countsPath(root);
    makePrivateFolder(dirname(path));
    const before = sizeOf(path);
    appendFileSync(path, `${JSON.stringify(tally)}\n`, PRIVATE_FILE);
    if (Math.floor(sizeOf(path) / MAX_FILE_BYTES) === Math.floor(before / MAX_FILE_BYTES)) return;
    // Summed from a name of its own, so that a hook that appends meanwhile loses nothing.
    const full = `${path}.${process.pid}`;
    renameSync(path, full);
    appendFileSync(path, `${JSON.stringify(totalIn(full))}\n`, PRIVATE_FILE);
    rmSync(full);
  } catch { /* See above. */ }
}
