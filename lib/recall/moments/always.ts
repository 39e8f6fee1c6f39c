import type { Reply } from "../../agents/event.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import { currentBranch } from "../../project/git.ts";
import { pathInProject } from "../../project/project.ts";
import { alwaysLessons, ruleStores } from "../../rules/load.ts";
import { ALWAYS_BUDGET } from "../../rules/rule.ts";
import type { HookContext } from "../../session/hook.ts";
import { renderLessons } from "../../session/render.ts";
import { sessionState } from "../../session/state.ts";
import { hardwonCommand } from "../../support/programs.ts";

/** The lessons that open every context, unless this one has them. */
export function showAlwaysLessons(ctx: HookContext): Reply {
  const stores = ruleStores(ctx.settings, ctx.project, "areShown");
  const place = {
    branch: (): string => currentBranch(ctx.project.checkout),
    folder: pathInProject(ctx.project, ctx.event.cwd),
  };
  const all = stores.map((store) => alwaysLessons(store, place));
  const [within, beyond] = [
    all.flatMap(({ within }) => within),
    all.flatMap(({ beyond }) => beyond),
  ];
  const shown = sessionState("shown", ctx.event);
  const worded = (lessons: Lesson[]): string =>
    renderLessons(lessons.map((lesson) => ({ lesson, words: [] })), ALWAYS_BUDGET);
  const unseen = within.filter(({ id }) => !shown.has(id));
  const fitting = ctx.budget.take(unseen, worded);
  const fresh = fitting.filter(({ id }) => shown.claimIfPossible(id));
  if (fresh.length === 0) return {};
  const leftOut = beyond.length + unseen.length - fitting.length;
  const hardwon = hardwonCommand() ?? "hardwon";
  const context = [
    "Lessons that hold for all work here:",
    worded(fresh),
    ...leftOut > 0 ? [`${leftOut} more did not fit. See: ${hardwon} rules`] : [],
  ].join("\n");

  const lessons = fresh.map(({ id }) => id);
  ctx.record({ kind: "shown", moment: "always", lessons, characters: context.length });
  return { context };
}
