import { excerpt } from "../support/text.ts";
import { MAX_LESSON_BYTES } from "./lesson.ts";

const PATH = /[\p{L}\p{N}\p{M}_@.+~/[\]-]+/gu;
// Chinese and Japanese put no space between a word and a Latin file name.
const LATIN_PATH = /[\w@.+~/-]+/g;
const LOOKS_LIKE_FILE = /\/.|\.[a-zA-Z]\w*$|^[A-Z][a-z]+file$/;
const MAX_PATH_LENGTH = 256;

/** The words of a text that could be file names or paths. */
export function fileMentions(content: string): string[] {
  const text = content.slice(0, MAX_LESSON_BYTES);
  const words = text.split(/\s+/).filter((word) => /[./]|file/.test(word) && !word.includes("://"));
  const candidates = words.flatMap((word) =>
    /[^ -~]|\[/.test(word)
      ? [...word.match(PATH) ?? [], ...word.match(LATIN_PATH) ?? []]
      : word.match(LATIN_PATH) ?? []
  );
  const paths = candidates.filter((path) => path.length <= MAX_PATH_LENGTH)
    .map((path) => path.replace(/^(?:\.\/|@(?=\w))|\.+$/g, ""))
    .filter((path) => LOOKS_LIKE_FILE.test(path) && !path.endsWith("/"));
  return [...new Set(paths)];
}

/** The files that a lesson is about: those in its text, and those recorded with it. */
export function filesOf(lesson: { content: string; files: string[] }): string[] {
  return [...new Set([...lesson.files, ...fileMentions(lesson.content)])];
}

/** Whether a mention is a path, or its last steps. */
export function couldMean(mention: string, path: string): boolean {
  return path === mention || path.endsWith(`/${mention}`);
}

/** Whether a path stays within the folder that it is relative to. */
export function isProjectPath(path: string): boolean {
  return !/^[/~]|(?:^|\/)\.\.(?:\/|$)/.test(path);
}

export function outOfDateNote(deleted: string[]): string {
  return `possibly out of date: ${excerpt(deleted.join(", "), 80)} no longer exists`;
}
