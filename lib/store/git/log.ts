/** What commits did to a store's lines. */
import { askGit, type GitOptions, runGit } from "../../project/git.ts";
import { STORE_FOLDERS } from "../../project/project.ts";
import { ARCHIVE, LESSON_FILES, type Store } from "../files.ts";

export interface CommitChange {
  commit: string;
  /** Of `A...B`, it is only in A. */
  isLeft: boolean;
  isStash: boolean;
  /** It made or deleted the store's main file. */
  isWholesale: boolean;
  /** Trimmed, and without the lines that only moved from one file to another. */
  added: string[];
  removed: string[];
  /** All that it added to the archive, moved there or not. */
  archived: string[];
}

/** The parents and subject of the three commits that make up a stash. */
const STASH =
  /^(?:\w+(?: \w+)+ \| (?:WIP on|On) |\w* \| (?:index|untracked files) on )(?:\(no branch\)|\S+): /;
const PATCH_FLAGS = "--unified=0 --text --no-ext-diff --no-textconv --no-color --no-renames --root";

/** A store's files wherever it has been kept, from the project's root. */
const STORE_PATHS = STORE_FOLDERS.flatMap((folder) =>
  LESSON_FILES.map((name) => `${folder}/${name}`)
);

const ADDED = /(?<=^\+)\s*[{"][^\n]*/gm;
const REMOVED = /(?<=^-)\s*[{"][^\n]*/gm;

function linesIn(patch: string, sign: RegExp): Set<string> {
  return new Set(patch.match(sign)?.map((line) => line.trim()));
}

function toChange(text: string): CommitChange {
  const added = linesIn(text, ADDED);
  const removed = linesIn(text, REMOVED);
  const archive = text.split("\ndiff --").slice(1).find((file) =>
    file.split("\n", 1)[0]?.includes(`/${ARCHIVE}`)
  );
  const space = text.indexOf(" ");
  return {
    commit: text.slice(1, space),
    isLeft: text.startsWith("<"),
    isStash: STASH.test(text.slice(space + 1)),
    isWholesale: /^diff --git .*\/knowledge\.jsonl"?\n(?:new|deleted) file/m.test(text),
    added: [...added.difference(removed)],
    removed: [...removed.difference(added)],
    archived: [...linesIn(archive ?? "", ADDED)],
  };
}

/** The commits that changed the store, oldest first. Where git is slow, only the newest of them. */
export function storeLog(
  { root }: Store,
  args: string[],
  options: GitOptions,
): { changes: CommitChange[]; isWhole: boolean } {
  const { status, stdout } = runGit(root, [
    "log",
    "--full-history",
    "--topo-order",
    ...PATCH_FLAGS.split(" "),
    "--format=%x00%m%H %P | %s",
    ...args,
    "--",
    ...STORE_PATHS,
  ], options);
  const commits = stdout.toString().split("\0").slice(1, status === 0 ? undefined : -1);
  return { changes: commits.map(toChange).reverse(), isWhole: status === 0 };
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
