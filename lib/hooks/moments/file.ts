import type { Reply } from "../../agents/event.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import { givenPaths } from "../../lesson/mentions.ts";
import { currentBranch } from "../../project/git.ts";
import { pathInProject, type Project, storesFor } from "../../project/project.ts";
import { recallForFiles } from "../../recall/for_hooks.ts";
import { filesTouchedBy } from "../../recall/shell_files.ts";
import { hitsOfChanges } from "../../rules/changes.ts";
import { isWithin } from "../../rules/files.ts";
import { rulesIn } from "../../rules/load.ts";
import { holdsOn, narrowed } from "../../rules/rule.ts";
import { fitsGlob } from "../../support/glob.ts";
import { distinctBy } from "../../support/lists.ts";
import { resolve } from "../../support/paths.ts";
import type { HookContext } from "../hook.ts";
import { sessionState } from "../session_state.ts";
import { budgetAt, present } from "./present.ts";

const MAX_FILES = 20;
/** Lessons with a rule on the file may go beyond the slots, as far as the context has room. */
const MAX_RULED = 10;

export async function recall(
  ctx: HookContext<"read"> | HookContext<"edit"> | HookContext<"command">,
): Promise<Reply> {
  const { event, project } = ctx;
  const reported = event.kind === "command" ? event.changedFiles ?? [] : event.paths;
  const touched = event.kind === "command"
    ? [...new Set([...reported, ...filesTouchedBy(event.run.command, event.cwd)])]
    : reported;
  const paths = touched.slice(0, MAX_FILES).flatMap((path) =>
    pathInProject(project, resolve(event.cwd, path)) ?? []
  );
  if (paths.length === 0) return {};
  const budget = budgetAt("file", ctx);
  const site = {
    project,
    cwd: event.cwd,
    rulesOf: (checkout: Project) => rulesIn(storesFor(checkout)),
  };
  const hits = await hitsOfChanges(
    site,
    touched.slice(0, MAX_FILES).map((path) => ({ path, content: "" })),
  );
  const standing = narrowed(
    await site.rulesOf(project),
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
  const named = await recallForFiles(project, paths, { ...budget, slots }, isWanted);
  return await present(ctx, "file", [...ruled, ...named]);
}
