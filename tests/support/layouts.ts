import { lessonId } from "../../lib/lesson/identity.ts";
import { filesBelow } from "../../lib/support/files.ts";
import { test } from "./sandbox.ts";

export const LESSONS = ".lavra/memory/lessons";

export const LAYOUTS = {
  "one file": "--no-file-per-lesson",
  "a file per lesson": "--file-per-lesson",
};

/** The same test on a committed, empty store of each layout. */
export function inBothLayouts(name, body) {
  for (const [layout, flag] of Object.entries(LAYOUTS)) {
    test(`${name}, with ${layout}`, (box) => {
      box.hardwon("init", flag);
      box.commit();
      return body(box, flag === "--file-per-lesson");
    });
  }
}

/** The id of a lesson that was added without a prefix. */
export const idFor = (content) => lessonId({ type: "learned", content });

/** The texts in all of the store's files, those of records too. */
export function textsInFiles(box) {
  return filesBelow(box.path(".lavra/memory")).filter((path) => path.endsWith(".jsonl"))
    .flatMap((path) => box.contents(path)).filter(Boolean);
}
