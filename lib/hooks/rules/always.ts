import type { Reply } from "../../agents/event.ts";
import { ALWAYS_BUDGET } from "../../lesson/rules.ts";
import { alwaysLessons } from "../../memory/rules.ts";
import { hardwonCommand } from "../../support/programs.ts";
import type { HookContext } from "../hook.ts";
import { renderLessons } from "../render.ts";
import { sessionState } from "../session_state.ts";

/** The lessons that open every context, unless this one has them. */
export async function alwaysRules(ctx: HookContext): Promise<Reply> {
  const { within, beyond } = await alwaysLessons(ctx.project);
  const fresh = within.filter(({ id }) => sessionState("shown", ctx.event).claimIfPossible(id));
  if (fresh.length === 0) return {};
  const hardwon = hardwonCommand() ?? "hardwon";
  const context = [
    "Lessons that hold for all work in this project:",
    renderLessons(fresh.map((lesson) => ({ lesson, words: [] })), ALWAYS_BUDGET),
    ...beyond.length > 0 ? [`${beyond.length} more did not fit. See: ${hardwon} rules`] : [],
  ].join("\n");
  ctx.log("recalled", `always: ${fresh.map(({ id }) => id).join(" ")}`);
  const lessons = fresh.map(({ id }) => id);
  ctx.record({ kind: "shown", moment: "always", lessons, characters: context.length });
  return { context };
}
