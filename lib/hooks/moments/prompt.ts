import type { Reply } from "../../agents/event.ts";
import { recallForPrompt } from "../../memory/recall.ts";
import type { HookContext } from "../hook.ts";
import { budgetAt, interrupt } from "./present.ts";

export async function recall(ctx: HookContext<"prompt">): Promise<Reply> {
  const { text } = ctx.event;
  const found = await recallForPrompt(ctx.project, text, budgetAt("prompt", ctx));
  return await interrupt(ctx, "prompt", text, found);
}
