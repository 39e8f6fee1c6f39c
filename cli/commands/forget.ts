import { maskCheckpoints } from "../../lib/checkpoint/mask.ts";
import { documentName } from "../../lib/import/sources.ts";
import { lessonStart } from "../../lib/lesson/shown.ts";
import { beadsFolder, type Project } from "../../lib/project/project.ts";
import { searchLessons } from "../../lib/recall/for_query.ts";
import { byStore, inEachStore, type Located, lookUpAll } from "../../lib/recall/look_up.ts";
import { type Store, storeOf } from "../../lib/store/store.ts";
import { forgetLessons } from "../../lib/write/forget.ts";
import { purgeLessons } from "../../lib/write/purge.ts";
import { type Arguments, type Command, DRY_RUN, UsageError } from "../command.ts";
import { print, progress, warn } from "../terminal.ts";
import { afterWrite, workspaceWithLessons } from "../workspace.ts";

const OPTIONS = {
  reason: { value: "TEXT", help: "Why, which show and diff then say", conflicts: ["purge"] },
  document: { value: "FILE", help: "All the lessons that were imported from this file or folder" },
  purge: { help: "Remove their text too. This cannot be undone" },
  "dry-run": DRY_RUN,
};

type Args = Arguments<keyof typeof OPTIONS>;

const MAX_REASON_LENGTH = 1000;

function wantedLessons(args: Args, here: Project): Located[] {
  const file = args.text("document");
  if (file === undefined) return lookUpAll(here, args.operands);
  args.refuseOperands("document");
  const document = documentName(here, file);
  const { lessons } = searchLessons(here, {
    filter: {},
    limit: Infinity,
    document,
    onProgress: progress("indexing"),
  });
  if (lessons.length === 0) {
    throw new Error(
      `no live lesson was imported from ${file}. Give the path that import was given.`,
    );
  }
  return lessons.map((lesson) => ({
    id: lesson.id,
    lesson,
    isRetired: false,
    store: storeOf(here),
  }));
}

function purge(here: Project, store: Store, found: Located[]): void {
  const purged = purgeLessons(here, store, found);
  maskCheckpoints(here);
  print(
    ...purged.ids.map((id, at) =>
      `Purged ${id}${at < found.length ? "" : ", an earlier wording,"} from the ${
        store.scope === "personal" ? "personal " : ""
      }store.`
    ),
    ...store.scope === "personal" ? [] : [
      "If it was ever committed, git history still has its text. If it was exported, export again.",
    ],
    ...beadsFolder(store.root) ? ["bd still has any comment that it came from."] : [],
  );
  if (purged.lavraIndex) {
    warn(`Lavra's ${purged.lavraIndex} may have it too. Delete that file; Lavra rebuilds it.`);
  }
  for (const root of purged.worktrees) {
    warn(`it was recorded in ${root}. Run hardwon tidy there too.`);
  }
  afterWrite(store, purged);
}

function retire(store: Store, found: Located[], reason: string | undefined): void {
  const forgotten = forgetLessons(store, found, reason);
  for (const { id, isRetired } of forgotten.found) {
    print(`${isRetired ? "Already retired:" : "Retired"} ${id}. Undo with: hardwon restore ${id}`);
  }
  afterWrite(store, forgotten);
}

function run(args: Args): void {
  const reason = args.text("reason")?.trim();
  if ((reason?.length ?? 0) > MAX_REASON_LENGTH) {
    throw new UsageError(
      `the reason is past the limit of ${MAX_REASON_LENGTH} characters. Shorten it.`,
    );
  }

  if (!args.has("document")) args.someOperands("id, or --document");
  const here = workspaceWithLessons();
  const named = wantedLessons(args, here);
  // One text may be in both stores, and a purge must leave it in neither.
  const wanted = args.has("purge") ? inEachStore(here, named) : named;
  if (args.has("dry-run")) {
    const verb = args.has("purge") ? "Would purge" : "Would retire";
    return print(
      ...wanted.map(({ id, lesson, isRetired }) =>
        `${isRetired && !args.has("purge") ? "Already retired:" : verb} ${id}${
          lesson ? `: ${lessonStart(lesson)}` : ""
        }`
      ),
    );
  }
  for (const [store, found] of byStore(wanted)) {
    if (args.has("purge")) purge(here, store, found);
    else retire(store, found, reason);
  }
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Retire lessons, so that they are no longer recalled",
  operands: "ID…",
  options: OPTIONS,
  examples: [
    'hardwon forget 3fa9c1 --reason "Fixed in the 2.0 driver"',
    "hardwon forget --document docs/lessons.md --dry-run",
    "hardwon forget --purge 3fa9c1",
  ],
  run,
};
