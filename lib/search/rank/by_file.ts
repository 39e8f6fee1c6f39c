import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { couldMean, filesOf } from "../../lesson/mentions.ts";
import { filesNamed, isLargeRepository } from "../../project/git.ts";
import { knownFiles } from "../../project/known_files.ts";
import type { LessonIndex } from "../index/lesson_index.ts";
import { fileTerm } from "../text/terms.ts";
import type { Candidate } from "./choose.ts";

const MAX_CANDIDATES = 200;
const MAX_FOLDERS = 2000;

/** Outside git. Undefined where there are too many folders to be sure. */
function searchFolders(checkout: string, name: string): string[] | undefined {
  const folders = [""];
  const found: string[] = [];
  for (const folder of folders) {
    if (folders.length > MAX_FOLDERS) return undefined;
    for (const entry of readdirSync(join(checkout, folder), { withFileTypes: true })) {
      if (entry.name === name) found.push(join(folder, name));
      if (entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name)) {
        folders.push(join(folder, entry.name));
      }
    }
  }
  return found;
}

async function namesakes(checkout: string, path: string): Promise<string[] | undefined> {
  const name = basename(path);
  const found = isLargeRepository(checkout)
    ? (await knownFiles(checkout))?.(name)
    : await filesNamed(checkout, name) ?? searchFolders(checkout, name);
  return found?.filter((other) => other !== path && existsSync(join(checkout, other)));
}

/**
 * The lessons that name a file: first by its path from the project's root, then by a name or a
 * path's end that no other file shares. Newest first within each.
 */
export async function lessonsNaming(
  index: LessonIndex,
  checkout: string,
  path: string,
): Promise<Candidate[]> {
  const docs = index.docsWith(fileTerm(path)).slice(0, MAX_CANDIDATES).flatMap((doc) =>
    index.doc(doc) ?? []
  )
    .sort((a, b) => b.lesson.ts - a.lesson.ts)
    .map((doc) => ({ ...doc, words: [path], mentions: filesOf(doc.lesson) }));
  const byPath = docs.filter(({ mentions }) =>
    mentions.includes(path) || mentions.includes(join(checkout, path))
  );
  const byName = docs.filter((doc) =>
    !byPath.includes(doc) && doc.mentions.some((m) => couldMean(m, path))
  );
  const others = byName.length > 0 ? await namesakes(checkout, path) : [];
  const isClear = (mention: string): boolean =>
    couldMean(mention, path) && others?.some((other) => couldMean(mention, other)) === false;
  return [...byPath, ...byName.filter(({ mentions }) => mentions.some(isClear))];
}
