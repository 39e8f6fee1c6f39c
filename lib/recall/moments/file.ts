import type { Reply } from "../../agents/event.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import { givenPaths } from "../../lesson/mentions.ts";
import { currentBranch } from "../../project/git.ts";
import { pathInProject, type Project } from "../../project/project.ts";
import { isWithin } from "../../rules/file_pattern.ts";
import { rulesIn } from "../../rules/load.ts";
import { hitsOfChanges } from "../../rules/match.ts";
import { filterRules, holdsOn } from "../../rules/rule.ts";
import type { HookContext } from "../../session/hook.ts";
import { sessionState } from "../../session/state.ts";
import { storesFor } from "../../store/store.ts";
import { fitsGlob } from "../../support/glob.ts";
import { distinctBy } from "../../support/lists.ts";
import { resolve } from "../../support/paths.ts";
import { recallForFiles } from "../for_hooks.ts";
import { filesTouchedBy } from "../shell_files.ts";
import { quotaAt, showLessons } from "./show.ts";

const MAX_FILES = 20;
/** Lessons with a rule on the file do not count against the moment's slots, up to this many. */
const MAX_RULED = 10;

export function recallAtFile(ctx: HookContext<"read" | "edit" | "command">): Reply {
  const { event, project } = ctx;
  const reported = event.kind === "command" ? event.changedFiles : event.paths;
  const touched = event.kind === "command"
    ? [...new Set([...reported, ...filesTouchedBy(event.run.command, event.cwd)])]
    : reported;
  const paths = touched.slice(0, MAX_FILES).flatMap((path) =>
    pathInProject(project, resolve(event.cwd, path)) ?? []
  );
  if (paths.length === 0) return {};
  const budget = quotaAt("file", ctx);
  const site = {
    project,
    cwd: event.cwd,
    rulesOf: (checkout: Project) => rulesIn(storesFor(checkout)),
  };
  const hits = hitsOfChanges(
    site,
    touched.slice(0, MAX_FILES).map((path) => ({ path, content: "" })),
  );
  const standing = filterRules(
    site.rulesOf(project),
    (rule) =>
      rule.on === "always" && rule.in !== undefined && paths.some((path) => isWithin(rule, path)) &&
      holdsOn(rule, () => [currentBranch(project.checkout)]),
  );
  const ruled = distinctBy([...hits, ...standing], ({ lesson }) => lesson.id).map(({ lesson }) => ({
    lesson,
    words: paths,
  }))
    .filter(({ lesson }) => !sessionState("shown", event).has(lesson.id)).slice(0, MAX_RULED);
  // An agent reads and searches many files by shell, so a mere mention is not enough there.
  const isWanted = (lesson: Lesson, path: string): boolean =>
    reported.some((file) => pathInProject(project, resolve(event.cwd, file)) === path) ||
    givenPaths(lesson).some((glob) => fitsGlob(path, glob));
  const slots = Math.max(0, budget.slots - ruled.length);
  const named = recallForFiles(project, paths, { ...budget, slots }, isWanted);
  return showLessons(ctx, "file", [...ruled, ...named]);
}
