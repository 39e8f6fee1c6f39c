import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import process from "node:process";
import { hasBeads } from "../beads/presence.ts";
import { mainCheckout } from "../project/checkouts.ts";
import { hasRemote } from "../project/git.ts";
import type { IgnoreRule } from "../project/ignoring.ts";
import {
  checkoutAround,
  findProject,
  hasFilePerLesson,
  holdsLessons,
  lastingFolder,
  LESSON_FOLDER,
  STORE_FOLDERS,
} from "../project/project.ts";
import { ACTIVE, pathIn } from "../store/files.ts";
import { addGitRules, exceptFromGeneralRule, isPrivateStore } from "../store/git_rules.ts";
import { withWriteLock } from "../store/lock.ts";
import { needsMergeDriver, removeMergeDriver } from "../store/merge_driver.ts";
import { searchCommand } from "../store/search_advice.ts";
import { type Store, storeOf } from "../store/store.ts";
import { readText } from "../support/files.ts";
import { dirname, isInside, join, realPath, withoutLinks } from "../support/paths.ts";
import { startStore } from "./record.ts";

function searchAdvice(isFilePerLesson: boolean): string {
  const search = (words: string): string => searchCommand(words, STORE_FOLDERS[0], isFilePerLesson);
  return `${search(`-rh '"rules"'`)}\n${search("-rihF 'words of the error'")}`;
}

/** For whoever finds the folder and has no hardwon, person or agent. */
const README = `# This project's lessons

\`memory/\` holds what coding agents have learned here, one JSON object a line. A line with \`"rules"\`
names commands, files or texts to keep away from. Commit the folder with your work.

With **hardwon** installed, its hooks bring a lesson to your agent when it matters, and apply the
rules. Whoever set it up here can say where the team gets it; then run \`hardwon install\`.

Without it, read the rules before you start, and search for an error by a few of its words:

\`\`\`sh
${searchAdvice(false)}
\`\`\`
`;

/** It also keeps the folder in git while that has no lesson. */
const FOLDER_README = `# A file for each lesson

hardwon writes each lesson to a file of its own here, so that pull requests do not conflict.

A file holds all that has happened to its lesson. A line with \`"retirement"\` records that its text
was forgotten or replaced (an odd \`"revision"\`) or restored (an even one). That also goes for a text
which \`../knowledge.jsonl\` still has.

A conflict here means that two branches changed the same lesson. Keep the side that is right.
`;

/** A store elsewhere does not keep a repository from having its own. */
function rootForNewStore(cwd: string): string {
  const { root } = findProject(cwd);
  const folder = lastingFolder(realPath(process.env.CLAUDE_PROJECT_DIR || cwd));
  const top = checkoutAround(folder);
  return top && !isInside(top, root) && !mainCheckout(top) ? top : root;
}

export interface Started {
  store: Store;
  existed: boolean;
  /** It has a file for each lesson from now on. */
  isSwitched: boolean;
  /** The rule on all JSONL files, from which the lessons' files were excepted. */
  exceptedFrom?: IgnoreRule;
}

function addLessonFolder(store: Store): void {
  withWriteLock(store, () => {
    mkdirSync(pathIn(store, LESSON_FOLDER), { recursive: true });
    const readme = pathIn(store, `${LESSON_FOLDER}/README.md`);
    if (!existsSync(readme)) writeFileSync(readme, FOLDER_README);
    addGitRules(store);
  });
}

/** A README that a person has edited stays, but for the advice that no longer finds every lesson. */
function writeReadme(store: Store): void {
  const path = withoutLinks(store.root, join(dirname(store.folder), "README.md"));
  const before = readText(path);
  const end = before?.includes("\r\n") ? "\r\n" : "\n";
  const [old = "", now = ""] = [false, hasFilePerLesson(store.folder)].map((isFilePerLesson) =>
    searchAdvice(isFilePerLesson).replaceAll("\n", end)
  );
  const after = (before ?? README).replace(old, now);
  if (after !== before) writeFileSync(path, after);
}

/** Without a choice, a new store gets a file for each lesson where there are pull requests and no beads. */
export function initStore(cwd: string, filePerLesson?: boolean): Started {
  const root = rootForNewStore(cwd);
  const store = storeOf({ root, checkout: root });
  const existed = holdsLessons(store.folder);
  const hadFolder = hasFilePerLesson(store.folder);
  if (hadFolder && filePerLesson === false) {
    throw new Error(
      `the store in ${store.folder} has a file for each lesson already, and cannot go back.`,
    );
  }
  const wantsFolder = filePerLesson ?? (!existed && hasRemote(root) && !hasBeads(root));
  startStore(store);
  if (wantsFolder || hadFolder) addLessonFolder(store);
  if (!needsMergeDriver(store)) removeMergeDriver(store, false);
  if (store.folder.endsWith(STORE_FOLDERS[0])) writeReadme(store);
  const exceptedFrom = wantsFolder || hadFolder ? exceptFromGeneralRule(store) : undefined;
  return { store, existed, isSwitched: wantsFolder && !hadFolder, exceptedFrom };
}

/** What to tell a team whose pull requests will conflict on the one file. Undefined for any other store. */
export function conflictWarning(store: Store): { problem: string; remedy: string } | undefined {
  if (hasFilePerLesson(store.folder) || !hasRemote(store.root) || isPrivateStore(store)) {
    return undefined;
  }
  return {
    problem: `pull requests that each record a lesson will conflict on ${ACTIVE}`,
    remedy:
      "To avoid that, everyone must upgrade to hardwon 0.5 first, since earlier releases and Lavra's " +
      "hooks do not read the new files. Then run: hardwon init --file-per-lesson",
  };
}
