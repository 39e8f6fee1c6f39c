import { stampOf } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { ACTIVE, LESSON_FILES, pathIn, readStoreFile, RETIRED, type Store } from "./files.ts";
import { withoutLines } from "./lines.ts";
import { copiedLines, overlayOf } from "./overlay.ts";

/** A file of lessons. */
export interface Source {
  name: string;
  /** Higher for a file of older lessons. */
  age: number;
  /** Changes whenever the content does. */
  stamp(): string;
  read(): Buffer;
}

/** Each is a file without its hidden lines. The last is what the safety copy adds. */
export function sourcesOf(store: Store): Source[] {
  const overlay = overlayOf(store);
  const hidden = new Set(overlay.hidden);
  const hiddenStamp = fingerprint(overlay.hidden.join());
  const files = LESSON_FILES.map((name, age) => {
    const records = name === RETIRED ? copiedLines(overlay, RETIRED) : Buffer.alloc(0);
    return {
      name,
      age,
      stamp: () => `${stampOf(pathIn(store, name))} ${hiddenStamp} ${fingerprint(String(records))}`,
      read(): Buffer {
        const file = withoutLines(readStoreFile(store, name), hidden);
        return records.length > 0 ? Buffer.concat([file, records]) : file;
      },
    };
  });
  const lessons = copiedLines(overlay, ACTIVE);
  const copy = {
    name: "safety copy",
    age: files.length,
    stamp: () => fingerprint(String(lessons)),
    read: () => lessons,
  };
  return [...files, copy];
}
