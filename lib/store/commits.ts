import type { Lesson } from "../lesson/lesson.ts";
import { askGit, type GitOptions, runGit, SEARCH_WAIT_MS } from "../project/git.ts";
import { LESSON_FOLDER, STORE_FOLDERS } from "../project/project.ts";
import { attempt } from "../support/errors.ts";
import { once } from "../support/once.ts";
import { type FileReader, KNOWLEDGE_FILES, withLessonFiles } from "./files.ts";
import { candidateLines } from "./find_lines.ts";
import { sortLines } from "./lesson_files.ts";
import { lessonIn, readLine } from "./parse_line.ts";
import { readRecordOfLine } from "./retirements.ts";
import type { Store } from "./store.ts";

/** What git's commits hold of a store. Nothing here asks what a commit meant. */

/** A store's files wherever it has been kept, from the project's root. */
const STORE_PATHS = STORE_FOLDERS.flatMap((folder) =>
  [...KNOWLEDGE_FILES, LESSON_FOLDER].map((name) => `${folder}/${name}`)
);

/** Each commit that this clone made or checked out since a time. A long pull adds only its tip. */
export function localCommits({ root }: Store, since: number): string[] | undefined {
  const args = [
    "rev-list",
    "--no-walk",
    "--reflog",
    "--all",
    "--ignore-missing",
    `--since=@${since} +0000`,
  ];
  return askGit(root, since > 0 ? args : args.slice(0, -1))?.split("\n").filter(Boolean);
}
export const REACHABLE_COMMITS = ["--full-history", "--branches", "--tags", "--remotes", "HEAD"];

/**
 * For each lesson whose line one of these commits added, the time of the latest such commit.
 * Undefined where git gives no answer.
 */
export function commitTimes(
  { root }: Store,
  commits: string[],
  since: number,
  options?: GitOptions,
): Map<string, number> | undefined {
  const log = askGit(root, [
    "log",
    ..."--unified=0 --text --no-ext-diff --no-textconv --no-color --no-renames --root".split(" "),
    "--format=%x00%ct",
    "--ignore-missing",
    ...since > 0 ? [`--since=@${since} +0000`] : [],
    ...commits,
    "--",
    ...STORE_PATHS,
  ], options);
  if (log === undefined) return undefined;
  const times = new Map<string, number>();
  for (const patch of log.split("\0")) {
    for (const line of patch.match(/(?<=^\+)\s*[{"][^\n]*/gm) ?? []) {
      const id = readRecordOfLine(Buffer.from(line))?.id;
      if (id) times.set(id, Math.max(times.get(id) ?? 0, parseInt(patch)));
    }
  }
  return times;
}

/** One of the store's files as a commit has it, or undefined where git gives no answer. */
export function fileAt(
  { root }: Store,
  commit: string,
  name: string,
  options?: GitOptions,
): Buffer | undefined {
  const input = STORE_FOLDERS.map((folder) => `${commit}:./${folder}/${name}\n`).join("");
  const blob = askGit(root, ["cat-file", "--batch-check"], { ...options, input })?.match(
    /^(\w+) blob /m,
  );
  if (!blob) return blob === null ? Buffer.alloc(0) : undefined;
  const { status, stdout } = runGit(root, ["cat-file", "blob", blob[1] ?? ""], options);
  return status === 0 ? stdout : undefined;
}

function lessonFilesAt({ root }: Store, commit: string, options?: GitOptions): Buffer | undefined {
  const folders = STORE_FOLDERS.map((folder) => `${folder}/${LESSON_FOLDER}/`);
  const tree = askGit(root, ["ls-tree", "-z", commit, "--", ...folders], options);
  if (tree === undefined) return undefined;
  const blobs = tree.split("\0").flatMap((row) =>
    /^100\d+ blob (\w+)\t.*\.jsonl$/i.exec(row)?.[1] ?? []
  );
  if (blobs.length === 0) return Buffer.alloc(0);
  // An empty format leaves only blank lines between the files.
  const { status, stdout } = runGit(root, ["cat-file", "--batch="], {
    ...options,
    input: blobs.join("\n"),
  });
  return status === 0 ? stdout : undefined;
}

/** The store as a commit has it. The reader throws where git gives no answer. */
export function filesAt(store: Store, commit: string, options?: GitOptions): FileReader {
  const answered = (file: Buffer | undefined): Buffer => {
    if (!file) {
      throw new Error(`git could not read the store at ${commit}. Fetch it, and try again.`);
    }
    return file;
  };
  return withLessonFiles(
    (name) => answered(fileAt(store, commit, name, options)),
    once(() => sortLines([answered(lessonFilesAt(store, commit, options))])),
  );
}

/** Those of the lessons whose text HEAD has. None where there is no commit, or git gives no answer. */
export function committedIds(store: Store, lessons: Lesson[]): Set<string> {
  const read = filesAt(store, "HEAD", { waitMs: SEARCH_WAIT_MS });
  const texts = lessons.map(({ content }) => content);
  const lines =
    attempt(() => KNOWLEDGE_FILES.flatMap((name) => candidateLines(read(name), texts))) ?? [];
  return new Set(lines.flatMap(({ bytes }) => lessonIn(readLine(bytes))?.id ?? []));
}
