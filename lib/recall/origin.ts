import type { Lesson } from "../lesson/lesson.ts";
import { askGit, SEARCH_WAIT_MS } from "../project/git.ts";
import { historyStamp } from "../project/git_state.ts";
import { LESSON_FOLDER } from "../project/project.ts";
import { KNOWLEDGE_FILES } from "../store/files.ts";
import { repositoryOf, type Store } from "../store/store.ts";
import { cached } from "../support/cache.ts";
import { fingerprint } from "../support/fingerprint.ts";

export interface Commit {
  commit: string;
  author: string;
  /** As YYYY-MM-DD. */
  date: string;
  subject: string;
}

/** The commit that brought a lesson. The store itself holds no one's name. */
export function commitThatBrought(
  store: Store,
  { id, content, json }: Lesson,
): Commit | undefined {
  const text = JSON.stringify(content);
  const needle = json.includes(text) ? text : json;
  const args = [
    "log",
    "--no-textconv",
    "--format=%H%x00%aN%x00%as%x00%s",
    `-S${needle}`,
    "--",
    ...KNOWLEDGE_FILES,
    LESSON_FOLDER,
  ];
  const stamp = repositoryOf(store) && historyStamp(store.root);
  // This gets a long wait, since git searches every version of the store.
  const log = stamp &&
    cached(
      `${fingerprint(store.root)}.origin.json`,
      `${id} ${stamp}`,
      () => askGit(store.folder, args, { waitMs: SEARCH_WAIT_MS }),
    );
  const [commit, author = "", date = "", subject = ""] =
    log?.trim().split("\n").at(-1)?.split("\0") ?? [];
  return commit ? { commit, author, date, subject } : undefined;
}
