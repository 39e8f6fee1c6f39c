import { excerpt } from "../support/text.ts";
import type { Lesson } from "./lesson.ts";
import { ownText } from "./trailing_shell.ts";

const PATH = /[\p{L}\p{N}\p{M}_@.+~/*[\]-]+/gu;
// Chinese and Japanese put no space between a word and a Latin file name.
const LATIN_PATH = /[\w@.+~/*-]+/g;
const LOOKS_LIKE_FILE = /.\/|\/.|\.[a-zA-Z]\w*$|^[A-Z][a-z]+file$/;
/** Stars at a word's very start or end are Markdown's emphasis, and not a glob. */
const EMPHASIS = /^\*+(?=[\w@])|^\*\*(?=\.)|(?<=\w)\*+\.*$/g;
const MAX_PATH_LENGTH = 256;

/** The words of a text that could be file names, paths, folders or globs. */
export function fileMentions(text: string): string[] {
  const words = text.split(/\s+/).filter((word) => /[./]|file/.test(word) && !word.includes("://"));
  const candidates = words.flatMap((word) =>
    /[^ -~]|\[/.test(word)
      ? [...word.match(PATH) ?? [], ...word.match(LATIN_PATH) ?? []]
      : word.match(LATIN_PATH) ?? []
  );
  const paths = candidates.filter((path) => path.length <= MAX_PATH_LENGTH)
    .map((path) => path.replace(EMPHASIS, "").replace(/^(?:\.\/|@(?=\w))|\.+$/g, ""))
    .filter((path) => LOOKS_LIKE_FILE.test(path) && /\w/.test(path));
  return [...new Set(paths)];
}

/** The files that a lesson is about: those in its text, and those recorded with it. */
export function filesOf(lesson: Lesson): string[] {
  return [...new Set([...lesson.files, ...fileMentions(ownText(lesson))])];
}

/** The paths that a lesson was given, as by an import, unlike those that were only found in its text. */
export function givenPaths({ files, content, isScoped }: Lesson): string[] {
  const text = content.replaceAll("\\", "/");
  return files.filter((path) => isScoped || !isOneFile(path) || !text.includes(path));
}

/** Whether a mentioned name is this path, or the end of it. */
export function couldMean(mention: string, path: string): boolean {
  return path === mention || path.endsWith(`/${mention}`);
}

export function isOneFile(mention: string): boolean {
  return !mention.includes("*") && !mention.endsWith("/");
}

/** Whether a path stays within the folder that it is relative to. */
export function isProjectPath(path: string): boolean {
  return !/^[/~]|(?:^|\/)\.\.(?:\/|$)/.test(path);
}

export function outOfDateNote(deleted: string[]): string {
  return `possibly out of date: ${excerpt(deleted.join(", "), 80)} no longer exists`;
}
