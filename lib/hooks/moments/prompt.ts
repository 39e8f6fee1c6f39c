import type { Reply } from "../../agents/event.ts";
import { recallForPrompt } from "../../recall/for_hooks.ts";
import type { HookContext } from "../hook.ts";
import { budgetAt, present } from "./present.ts";

export async function recall(ctx: HookContext<"prompt">): Promise<Reply> {
  const { text } = ctx.event;
  const found = await recallForPrompt(ctx.project, text, budgetAt("prompt", ctx));
  return await present(ctx, "prompt", found);
}
