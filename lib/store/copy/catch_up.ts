import { relative } from "node:path";
import { askGit } from "../../project/git.ts";
import { copyPath } from "../../project/project.ts";
import { readLines } from "../contents.ts";
import { ACTIVE, pathIn, readStoreFile, type Store } from "../files.ts";
import { readEntries } from "./entries.ts";
import { keepInCopy } from "./keep.ts";
import { settleCopy } from "./settle.ts";

/** Copies the uncommitted lessons since a time that a sandboxed command could not copy itself. */
export async function copyRecent(store: Store, since: number): Promise<void> {
  const path = copyPath(store.root);
  if (!path) return;
  const copied = new Set(readEntries(path).map(({ id }) => id));
  const recent = readLines(ACTIVE, readStoreFile(store, ACTIVE))
    .filter(({ lesson }) => lesson && lesson.ts >= since && !copied.has(lesson.id));
  if (recent.length === 0) return;
  await settleCopy(store);
  const file = `HEAD:./${relative(store.root, pathIn(store, ACTIVE))}`;
  // Unlike a plain cat-file, this succeeds where the file was never committed.
  const committed = await askGit(store.root, ["cat-file", "--batch"], { input: `${file}\n` });
  const fresh = recent.filter(({ bytes }) =>
    committed?.includes(bytes.toString().trim()) === false
  );
  keepInCopy(store, ACTIVE, fresh.map(({ bytes }) => bytes));
}
