/** Makes the store's files say what the store holds: with what git dropped, and without what it revived. */
import { existsSync } from "node:fs";
import { isEditOf } from "../../lesson/edited.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import { hasSecret } from "../../lesson/shown.ts";
import { sharedRoot } from "../../project/checkouts.ts";
import { askGit, currentBranch } from "../../project/git.ts";
import { copyPath } from "../../project/project.ts";
import { type Rule, ruleKey } from "../../rules/rule.ts";
import { ruleEntries, rulesInForce } from "../../rules/stored.ts";
import { distinctBy } from "../../support/lists.ts";
import { nowInSeconds } from "../../support/time.ts";
import { changeStore, type Writer } from "../change.ts";
import { readStore } from "../contents.ts";
import {
  ACTIVE,
  appendLines,
  ARCHIVE,
  LESSON_FILES,
  readStoreFile,
  RETIRED,
  rewriteLines,
  type Store,
} from "../files.ts";
import { lessonsLike } from "../find_lines.ts";
import { rewritten } from "../git/revived.ts";
import { joinLines, withoutLines } from "../lines.ts";
import { overlayOf } from "../overlay.ts";
import { lessonIn, readLine } from "../parse_line.ts";
import { removeLessons } from "../retire.ts";
import { isRetired, readRetirements, retirementLine, retirementsOf } from "../retirements.ts";
import { droppedLessons } from "./dropped.ts";
import type { Copied } from "./entries.ts";
import { rewriteIfPossible } from "./keep.ts";
import { COMMAND_TIMEOUT_MS, settleCopy } from "./settle.ts";

/** What a write did besides its own change. */
export interface CaughtUp {
  /** The lessons that only the safety copy had. */
  lessons: Lesson[];
  /** Those that were in the files, but without these rules. */
  rules: { id: string; rules: Rule[] }[];
  /** The ids of the lessons that are retired again. */
  retired: string[];
  /** Those that a commit had removed and a merge brought back. They are retired now. */
  revived: Lesson[];
  /** Those that only a dropped commit has. They are named once, and not put back. */
  dropped: Lesson[];
}

/** An entry goes back where it was recorded, or to the main checkout once that place is gone. */
function dueHere(store: Store, entries: Copied[]): Copied[] {
  const here = currentBranch(store.root);
  const isMain = sharedRoot(store.root) === store.root;
  const isOwn = ({ root, branch }: Copied): boolean =>
    root === store.root && (branch === here || branch === "");
  const others = entries.filter((entry) => !isOwn(entry) && (isMain || entry.root === store.root));
  const listed = others.length > 0 &&
    askGit(store.root, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"]);
  const branches = listed ? listed.split("\n") : undefined;
  const isOrphaned = ({ root, branch }: Copied): boolean =>
    root === store.root ? branches?.includes(branch) === false : !existsSync(root);
  return [...entries.filter(isOwn), ...others.filter(isOrphaned)];
}

function putBack(store: Store): Pick<CaughtUp, "lessons" | "rules" | "retired"> {
  const waiting = overlayOf(store).copied.filter(({ isPrivate, commits }) =>
    !isPrivate && !commits
  );
  if (waiting.length === 0) return { lessons: [], rules: [], retired: [] };
  const retirements = retirementsOf(store);
  const due = dueHere(store, waiting).filter(({ file, id }) =>
    file === RETIRED || !isRetired(retirements.get(id))
  );
  const linesFor = (name: string): Buffer[] =>
    due.filter(({ file }) => file === name).map(({ line }) => Buffer.from(line));
  const lessons = linesFor(ACTIVE).flatMap((line) => lessonIn(readLine(line)) ?? []);
  const present = Map.groupBy(
    lessons.length > 0 ? lessonsLike(store, lessons.map(({ content }) => content)) : [],
    ({ id }) => id,
  );
  const { rotated = [], recorded = [] } = Object.groupBy(
    due.filter(({ file }) => file === ACTIVE),
    ({ rotatedAt }) => rotatedAt ? "rotated" : "recorded",
  );
  appendLines(store, RETIRED, linesFor(RETIRED));
  // A commit may have taken them out of the active file, which looks like a removal.
  appendLines(store, ARCHIVE, rotated.map(({ line }) => rewritten(line)));
  appendLines(store, ACTIVE, recorded.map(({ line }) => Buffer.from(line)));
  const retired = [...readRetirements(joinLines(linesFor(RETIRED))).keys()].flatMap((id) =>
    retirements.get(id) ?? []
  ).filter(isRetired);
  removeLessons(store, retired);
  const moved = new Set(due.map(({ line }) => line));
  const origin = { root: store.root, branch: currentBranch(store.root) };
  if (due.length > 0) {
    rewriteIfPossible(store, (entry) => moved.has(entry.line) ? { ...entry, ...origin } : entry);
  }
  return {
    lessons: lessons.filter(({ id }) => !present.has(id)),
    rules: lessons.filter(({ id }) => present.has(id)).map((lesson) => {
      const had = rulesInForce(ruleEntries(present.get(lesson.id) ?? [])).map(ruleKey);
      return {
        id: lesson.id,
        rules: rulesInForce(ruleEntries([lesson])).filter((rule) => !had.includes(ruleKey(rule))),
      };
    }).filter(({ rules }) => rules.length > 0),
    retired: retired.filter(({ lesson }) => lesson).map(({ id }) => id),
  };
}

/** Takes the hidden lines out. A lesson that has no other is retired, so that it can be restored. */
function sweepRevived(store: Store, { append }: Writer): Lesson[] {
  const hidden = new Set(overlayOf(store).hidden);
  if (hidden.size === 0) return [];
  const { lessons, retirements } = readStore(store);
  const live = new Map(lessons.map((lesson) => [lesson.id, lesson]));
  // A restored lesson needs its line, for the tools that do not read the retired file.
  for (const { json } of lessons) hidden.delete(json);
  const files = LESSON_FILES.map((name) => ({ name, file: readStoreFile(store, name) }));
  const revived = [...hidden].filter((line) =>
    !line.includes('"retirement"') && files.some(({ file }) => file.includes(line))
  )
    .flatMap((line) => lessonIn(readLine(Buffer.from(line))) ?? [])
    .filter((old) =>
      !live.has(old.id) && !isRetired(retirements.get(old.id)) &&
      !lessons.some((other) => isEditOf(old, other))
    );
  const kept = distinctBy(revived.filter((lesson) => !hasSecret(lesson)), ({ id }) => id);
  append(
    RETIRED,
    kept.map((lesson) =>
      retirementLine({ id: lesson.id, revision: 1, replacedBy: "", lesson }, nowInSeconds())
    ),
  );
  for (const name of LESSON_FILES) {
    const file = readStoreFile(store, name);
    const rest = withoutLines(file, hidden);
    if (rest.length < file.length) rewriteLines(store, name, file, rest.length > 0 ? [rest] : []);
  }
  return kept;
}

function nameDropped(store: Store): Lesson[] {
  const lessons = droppedLessons(store).filter(({ isNamed }) => !isNamed).map(({ lesson }) =>
    lesson
  );
  const ids = new Set(lessons.map(({ id }) => id));
  if (ids.size > 0) {
    rewriteIfPossible(store, (entry) => ids.has(entry.id) ? { ...entry, isNamed: true } : entry);
  }
  return lessons;
}

/** Call it only beside another write: a session alone changes no file. */
export function writeBack(store: Store): Partial<CaughtUp> {
  if (!copyPath(store.root)) return {};
  settleCopy(store, COMMAND_TIMEOUT_MS);
  return changeStore(
    store,
    (writer) =>
      writer.waitsFor
        ? {}
        : { revived: sweepRevived(store, writer), ...putBack(store), dropped: nameDropped(store) },
  );
}
