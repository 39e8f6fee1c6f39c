/** What the store holds besides its files, and what of them does not count. */
import { existsSync, statSync } from "node:fs";
import type { Lesson } from "../lesson/lesson.ts";
import { historyStamp } from "../project/git_state.ts";
import { copyPath } from "../project/project.ts";
import { cached, setCached } from "../support/cache.ts";
import { unlessMissing } from "../support/errors.ts";
import { fingerprint } from "../support/fingerprint.ts";
import type { Copied } from "./copy/entries.ts";
import { missingFromFiles } from "./copy/missing.ts";
import { settleCopy } from "./copy/settle.ts";
import { ACTIVE, ARCHIVE, pathIn, RETIRED, type Store } from "./files.ts";
import { candidateLines, lessonsLike } from "./find_lines.ts";
import { revivedLines } from "./git/revived.ts";
import { lessonIn, readLine } from "./parse_line.ts";
import { storeStamp } from "./stamp.ts";

export interface Overlay {
  /** Lines that a commit removed, and a merge brought back. */
  hidden: string[];
  /** What only the safety copy has. */
  copied: Copied[];
}

let last: { stamp: string; overlay: Overlay } | undefined;

function cacheName({ root }: Store): string {
  return `${fingerprint(root)}.overlay.json`;
}

export function overlayOf(store: Store): Overlay {
  const stamp = storeStamp(store);
  if (last?.stamp === stamp) return last.overlay;
  const overlay = cached(cacheName(store), stamp, () => {
    const path = copyPath(store.root);
    const hidden = revivedLines(store);
    const isTrusted = path && settleCopy(store) && existsSync(path);
    return { hidden, copied: isTrusted ? missingFromFiles(store, path, new Set(hidden)) : [] };
  });
  last = { stamp, overlay };
  return overlay;
}

/**
 * Runs an append that puts the same lessons into the active file and the copy, and says by how much
 * it grew each. That leaves the overlay as it is, unless another program has written meanwhile.
 */
export function keepingOverlay(store: Store, append: () => [active: number, copy: number]): void {
  const paths = [
    pathIn(store, ACTIVE),
    copyPath(store.root) ?? "",
    pathIn(store, ARCHIVE),
    pathIn(store, RETIRED),
  ];
  const extents = (growth: number[] = []): string =>
    paths.map((path) => unlessMissing(() => statSync(path)))
      .map((stat, at) => stat && [stat.ino, stat.size - (growth[at] ?? 0)]).join() +
    historyStamp(store.root);
  const before = extents();
  const overlay = overlayOf(store);
  const growth = append();
  const stamp = storeStamp(store);
  if (extents(growth) === before) setCached(cacheName(store), stamp, overlay);
}

/** The lines that the copy adds to one of the store's files. */
export function copiedLines({ copied }: Overlay, file: string): Buffer {
  return Buffer.from(
    copied.filter((entry) => entry.file === file).map(({ line }) => `\n${line}`).join(""),
  );
}

/** As `lessonsLike`, among the lines that count. */
export function visibleLessonsLike(
  store: Store,
  contents: string[],
  keys: string[] = [],
): Lesson[] {
  const overlay = overlayOf(store);
  const hidden = new Set(overlay.hidden);
  const copied = candidateLines(copiedLines(overlay, ACTIVE), contents, keys)
    .flatMap(({ bytes }) => lessonIn(readLine(bytes)) ?? []);
  return [...lessonsLike(store, contents, keys).filter(({ json }) => !hidden.has(json)), ...copied];
}
