import { copyPath } from "../../project/project.ts";
import { readLines } from "../contents.ts";
import { ACTIVE, readStoreFile, type Store } from "../files.ts";
import { fileAt } from "../git/log.ts";
import { committedPath, readEntries } from "./entries.ts";
import { keepInCopy } from "./keep.ts";
import { settleCopy } from "./settle.ts";

/** Copies the uncommitted lessons since a time that a sandboxed command could not copy itself. */
export function copyRecent(store: Store, since: number): void {
  const path = copyPath(store.root);
  if (!path) return;
  const copied = new Set(
    [path, committedPath(path)].flatMap(readEntries).filter(({ line }) => line).map(({ id }) => id),
  );
  const recent = readLines(ACTIVE, readStoreFile(store, ACTIVE))
    .filter(({ lesson }) => lesson && lesson.ts >= since && !copied.has(lesson.id));
  if (recent.length === 0) return;
  settleCopy(store);
  const committed = fileAt(store, "HEAD", ACTIVE);
  const fresh = recent.filter(({ bytes }) =>
    committed?.includes(bytes.toString().trim()) === false
  );
  keepInCopy(store, ACTIVE, fresh.map(({ bytes }) => bytes));
}
