import type { Reply } from "../../agents/event.ts";
import { currentBranch } from "../../project/git.ts";
import { pathInProject } from "../../project/project.ts";
import { recallForPrompt } from "../../recall/for_hooks.ts";
import { holdsIn } from "../../rules/files.ts";
import { rulesIn, ruleStores } from "../../rules/load.ts";
import { holdsOn, narrowed } from "../../rules/rule.ts";
import { distinct, type Match } from "../../search/rank/choose.ts";
import { noticeRepeat } from "../capture/notice_repeat.ts";
import { type HookContext, joinReplies, logErrors } from "../hook.ts";
import { budgetAt, present } from "./present.ts";

/** Lessons with a rule on the request's words may go beyond the slots, as far as the context has room. */
const MAX_RULED = 10;

async function ruledLessonsFor(
  { event, project, settings }: HookContext<"prompt">,
): Promise<Match[]> {
  const all = narrowed(
    await rulesIn(ruleStores(settings, project, "areShown")),
    ({ on }) => on === "prompt",
  );
  if (all.length === 0) return [];
  const { meetsRequest, requestMatcher } = await import("../../rules/prompts.ts");

  const hasWords = requestMatcher(event.text);
  const ruled = narrowed(
    all,
    (rule) =>
      meetsRequest(rule, hasWords) && holdsIn(rule, pathInProject(project, event.cwd)) &&
      holdsOn(rule, () => [currentBranch(project.checkout)]),
  );
  return ruled.slice(0, MAX_RULED).map(({ lesson, rules }) => ({
    lesson,
    words: rules.map(({ pattern }) => pattern),
  }));
}

/** A rule's lesson and the word on a repeated remark come also where the moment is turned off. */
export async function recall(ctx: HookContext<"prompt">): Promise<Reply> {
  const { event, project, settings } = ctx;
  const isEnabled = !settings.disabledHooks.includes("auto-recall");
  const ruled = await ruledLessonsFor(ctx);
  const ranked = isEnabled && !settings.disabledMoments.includes("prompt")
    ? await recallForPrompt(project, event.text, budgetAt("prompt", ctx))
    : [];
  const { covering = [], request } = isEnabled
    ? await logErrors(ctx, () => noticeRepeat(ctx)) ?? {}
    : {};
  return joinReplies(await present(ctx, "prompt", distinct([...ruled, ...covering, ...ranked])), {
    context: request,
  });
}
