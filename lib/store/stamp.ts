import { existsSync } from "node:fs";
import { historyStamp } from "../project/git_state.ts";
import { copyPath } from "../project/project.ts";
import { stampOf } from "../support/files.ts";
import { VERSION } from "../support/version.ts";
import { seenPath, stampFor } from "./copy/entries.ts";
import { LESSON_FILES, pathIn, type Store } from "./files.ts";

/** Changes whenever what the store holds may have: its files, its safety copy, or git's history. */
export function storeStamp(store: Store): string {
  const path = copyPath(store.root);
  const copy = path && existsSync(path)
    ? [stampOf(path), stampOf(seenPath(path)), stampFor(path)]
    : [];
  const files = LESSON_FILES.map((name) => stampOf(pathIn(store, name)));
  return [VERSION, store.folder, ...files, historyStamp(store.root), ...copy].join(" ");
}
