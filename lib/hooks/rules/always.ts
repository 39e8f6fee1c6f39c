import type { Reply } from "../../agents/event.ts";
import { alwaysLessons } from "../../memory/rules.ts";
import { currentBranch } from "../../project/git.ts";
import { ALWAYS_BUDGET } from "../../rules/rule.ts";
import { hardwonCommand } from "../../support/programs.ts";
import type { HookContext } from "../hook.ts";
import { renderLessons } from "../render.ts";
import { sessionState } from "../session_state.ts";
import { ruleStores } from "./stores.ts";

/** The lessons that open every context, unless this one has them. */
export async function alwaysRules(ctx: HookContext): Promise<Reply> {
  const stores = ruleStores(ctx, ctx.project, "areShown");
  const all = await Promise.all(
    stores.map((store) => alwaysLessons(store, () => currentBranch(ctx.project.checkout))),
  );
  const [within, beyond] = [
    all.flatMap(({ within }) => within),
    all.flatMap(({ beyond }) => beyond),
  ];
  const fresh = within.filter(({ id }) => sessionState("shown", ctx.event).claimIfPossible(id));
  if (fresh.length === 0) return {};
  const hardwon = hardwonCommand() ?? "hardwon";
  const context = [
    "Lessons that hold for all work here:",
    renderLessons(fresh.map((lesson) => ({ lesson, words: [] })), ALWAYS_BUDGET),
    ...beyond.length > 0 ? [`${beyond.length} more did not fit. See: ${hardwon} rules`] : [],
  ].join("\n");
  ctx.log("recalled", `always: ${fresh.map(({ id }) => id).join(" ")}`);
  const lessons = fresh.map(({ id }) => id);
  ctx.record({ kind: "shown", moment: "always", lessons, characters: context.length });
  return { context };
}
