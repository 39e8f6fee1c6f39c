/** Puts back into the store what only the safety copy has. */

import { existsSync } from "node:fs";
import type { Lesson } from "../../lesson/lesson.ts";
import { ruleEntries, ruleKey } from "../../lesson/rules.ts";
import { sharedRoot } from "../../project/checkouts.ts";
import { askGit } from "../../project/git.ts";
import { currentBranch, isGitHalfway } from "../../project/git_state.ts";
import { copyPath } from "../../project/project.ts";
import { ACTIVE, appendLines, LESSON_FILES, readStoreFile, RETIRED, type Store } from "../files.ts";
import { lessonsLike } from "../find_lines.ts";
import { joinLines } from "../lines.ts";
import { withWriteLock } from "../lock.ts";
import { lessonIn, readLine } from "../parse_line.ts";
import { removeLessons } from "../retire.ts";
import { isRetired, readStanding, readStandings, standingsOf } from "../standings.ts";
import { type Copied, readEntries } from "./entries.ts";
import { rewriteCopy } from "./keep.ts";
import { settleCopy } from "./settle.ts";

function linesOf(store: Store, name: string): Set<string> {
  return new Set(readStoreFile(store, name).toString().split("\n"));
}

/** The entries whose line the files lack, to the letter. Nearly always there is none. */
function unmatched(store: Store, entries: Copied[]): Copied[] {
  return LESSON_FILES.reduce((left, name) => {
    const present = left.length > 0 ? linesOf(store, name) : undefined;
    return left.filter(({ line }) => !present?.has(line));
  }, entries);
}

function hasRulesOf(versions: Lesson[], copied: Lesson): boolean {
  const known = new Map(ruleEntries(versions).map((rule) => [ruleKey(rule), rule.revision]));
  return ruleEntries([copied]).every((rule) => rule.revision <= (known.get(ruleKey(rule)) ?? 0));
}

/** The entries that say something which the store's files do not. */
export function missingFromFiles(store: Store, entries: Copied[]): Copied[] {
  const suspects = unmatched(store, entries).flatMap((entry) => {
    const standing = readStanding(Buffer.from(entry.line));
    return standing ? { entry, ...standing } : [];
  });
  if (suspects.length === 0) return [];
  const contents = suspects.flatMap(({ lesson }) => lesson?.content ?? []);
  const stored = Map.groupBy(lessonsLike(store, contents), ({ id }) => id);
  const inFile = readStandings(readStoreFile(store, RETIRED));
  const standings = standingsOf(store);
  const missing = suspects.filter(({ entry, id, revision, lesson }) => {
    if (entry.file === RETIRED) {
      const known = inFile.get(id);
      return revision > (known?.revision ?? 0) ||
        (revision === known?.revision && !lesson && Boolean(known.lesson));
    }
    const versions = stored.get(id);
    return lesson && !isRetired(standings.get(id)) && !(versions && hasRulesOf(versions, lesson));
  });
  return [...new Map(missing.map(({ entry }) => [entry.version, entry])).values()];
}

/** An entry goes back where it was recorded, or to the main checkout once that place is gone. */
async function dueHere(store: Store, entries: Copied[]): Promise<Copied[]> {
  const here = currentBranch(store.root);
  const isMain = sharedRoot(store.root) === store.root;
  const isOwn = ({ root, branch }: Copied): boolean =>
    root === store.root && (branch === here || branch === "");
  const others = entries.filter((entry) => !isOwn(entry) && (isMain || entry.root === store.root));
  const listed = others.length > 0 &&
    await askGit(store.root, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"]);
  const branches = listed ? listed.split("\n") : undefined;
  const isHomeless = ({ root, branch }: Copied): boolean =>
    root === store.root ? branches?.includes(branch) === false : !existsSync(root);
  return [...entries.filter(isOwn), ...others.filter(isHomeless)];
}

export interface Returned {
  lessons: Lesson[];
  /** The ids of the lessons that are retired again. */
  retired: string[];
}

export async function writeBack(store: Store): Promise<Returned> {
  const returned: Returned = { lessons: [], retired: [] };
  const path = copyPath(store.root);
  if (!path || isGitHalfway(store.root) || !await settleCopy(store, { isPatient: true })) {
    return returned;
  }
  const due = await dueHere(store, missingFromFiles(store, readEntries(path)));
  if (due.length === 0) return returned;
  return withWriteLock(store, () => {
    // Another writer may have been first, or may have purged a line meanwhile.
    const wanted = new Set(due.map(({ version }) => version));
    const missing = missingFromFiles(
      store,
      readEntries(path).filter(({ version }) => wanted.has(version)),
    );
    const linesFor = (name: string): Buffer[] =>
      missing.filter(({ file }) => file === name).map(({ line }) => Buffer.from(line));
    for (const name of [RETIRED, ACTIVE]) appendLines(store, name, linesFor(name));
    const standings = standingsOf(store);
    const retired = [...readStandings(joinLines(linesFor(RETIRED))).values()]
      .filter(({ id }) => isRetired(standings.get(id)));
    removeLessons(store, retired);
    const origin = { root: store.root, branch: currentBranch(store.root) };
    try {
      rewriteCopy(store, (entry) => wanted.has(entry.version) ? { ...entry, ...origin } : entry);
    } catch { /* The entries stay due where they were, which loses nothing. */ }
    return {
      lessons: linesFor(ACTIVE).flatMap((line) => lessonIn(readLine(line)) ?? []),
      retired: retired.map(({ id }) => id),
    };
  });
}
