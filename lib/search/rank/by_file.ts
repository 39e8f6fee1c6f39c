import { existsSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import type { Lesson } from "../../lesson/lesson.ts";
import { couldMean, filesOf, givenPaths } from "../../lesson/mentions.ts";
import { ownText } from "../../lesson/trailing_shell.ts";
import { filesNamed, isLargeRepository } from "../../project/git.ts";
import { knownFiles } from "../../project/known_files.ts";
import { fitsGlob } from "../../support/glob.ts";
import { join } from "../../support/paths.ts";
import type { LessonIndex } from "../index/lesson_index.ts";
import { fileTerm } from "../text/terms.ts";
import type { Candidate } from "./choose.ts";
import { FILE } from "./tuning.ts";

const MAX_FOLDERS = 2000;

/**
 * Looks for a file name by walking the folders, where there is no git. Undefined where there are
 * too many.
 */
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

function namesakes(checkout: string, path: string): string[] | undefined {
  const name = basename(path);
  const found = isLargeRepository(checkout)
    ? knownFiles(checkout)?.(name)
    : filesNamed(checkout, name) ?? searchFolders(checkout, name);
  return found?.filter((other) => other !== path && existsSync(join(checkout, other)));
}

/** Files and folders that any project has, and that lessons about anything mention. */
const EVERYDAY_PLACE =
  /^(?:\.[\w.-]+|[^/]+\/\**|\**\/?\*\.\w+|(?:README|CHANGELOG|CLAUDE|AGENTS)\.md|(?:package|tsconfig)\.json|go\.mod|Cargo\.toml|pyproject\.toml|Makefile)$/;

/** Whether a lesson is about a place that it mentions, by how early and how often it does. */
function isSubject(mention: string, lesson: Lesson): boolean {
  const [before = "", ...after] = ownText(lesson).split(mention);
  // A place is the subject if it was recorded with the lesson though not in its text, or is named
  // twice.
  if (after.length !== 1 || givenPaths(lesson).includes(mention)) return true;
  const wordsBefore = before.split(/\s+/).length - 1;
  if (EVERYDAY_PLACE.test(mention)) return wordsBefore <= FILE.everydayWithinWords;
  const isAmongMany = filesOf(lesson).length > FILE.manyFiles;
  return wordsBefore <= FILE.withinWords || (mention.includes("/") && !isAmongMany);
}

interface Naming extends Candidate {
  mentions: string[];
}

function lessonsUnder(index: LessonIndex, terms: string[], path: string): Naming[] {
  const docs = new Set(terms.flatMap((term) => index.docsWith(term).slice(0, FILE.considered)));
  return [...docs].flatMap((doc) => index.doc(doc) ?? [])
    .sort((a, b) => b.lesson.ts - a.lesson.ts)
    .map((doc) => ({
      ...doc,
      words: [path],
      focus: basename(path),
      mentions: filesOf(doc.lesson),
    }));
}

function naming(docs: Naming[], fits: (mention: string) => boolean): Naming[] {
  return docs.filter(({ lesson, mentions }) =>
    mentions.some((mention) => fits(mention) && isSubject(mention, lesson))
  );
}

/**
 * The lessons about a file: first by its path from the project's root, then by a name or a path's
 * end that no other file shares, then by a folder or a glob. Newest first within each.
 */
export function lessonsNaming(
  index: LessonIndex,
  checkout: string,
  path: string,
): Candidate[] {
  const docs = lessonsUnder(index, [...path.split("/"), "*"].map(fileTerm), path);
  const byPath = naming(docs, (mention) => mention === path || mention === join(checkout, path));
  const byName = naming(docs, (mention) => couldMean(mention, path)).filter((doc) =>
    !byPath.includes(doc)
  );
  const others = byName.length > 0 ? namesakes(checkout, path) : [];
  const isClear = (mention: string): boolean =>
    couldMean(mention, path) && others?.some((other) => couldMean(mention, other)) === false;
  // In prose, a folder is one from the project's root.
  const byFolder = naming(
    docs,
    (mention) =>
      /[*?{]/.test(mention)
        ? fitsGlob(path, mention)
        : path.startsWith(mention.replace(/\/?$/, "/")),
  );
  return [...new Set([...byPath, ...naming(byName, isClear), ...byFolder])];
}
