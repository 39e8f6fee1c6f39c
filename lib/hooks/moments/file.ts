import { resolve } from "node:path";
import type { Reply } from "../../agents/event.ts";
import { recallForFiles } from "../../memory/recall.ts";
import { rulesForFiles } from "../../memory/rules.ts";
import { pathInProject } from "../../project/project.ts";
import type { HookContext } from "../hook.ts";
import { hasReadWhole } from "../session_state.ts";
import { budgetAt, interrupt } from "./present.ts";

const MAX_FILES = 20;
/** Lessons with a rule on the file may go beyond the slots, as far as the context has room. */
const MAX_RULED = 10;

export async function recall(
  ctx: HookContext<"read"> | HookContext<"edit"> | HookContext<"command">,
): Promise<Reply> {
  const { event, project } = ctx;
  const touched = event.kind === "command" ? event.changedFiles ?? [] : event.paths;
  const paths = touched.slice(0, MAX_FILES).flatMap((path) =>
    pathInProject(project, resolve(event.cwd, path)) ?? []
  );
  if (paths.length === 0) return {};
  const budget = budgetAt("file", ctx);
  const ruled = (await rulesForFiles(project, paths)).filter(({ lesson }) =>
    !hasReadWhole(event, lesson.id)
  )
    .slice(0, MAX_RULED).map(({ lesson }) => ({ lesson, words: paths }));
  const named = await recallForFiles(project, paths, {
    ...budget,
    slots: Math.max(0, budget.slots - ruled.length),
  });
  return await interrupt(ctx, "file", paths.join(), [...ruled, ...named]);
}
