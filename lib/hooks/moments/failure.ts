import type { Reply } from "../../agents/event.ts";
import { recallForFailure } from "../../memory/recall.ts";
import type { HookContext } from "../hook.ts";
import { budgetAt, interrupt } from "./present.ts";

export async function recall(ctx: HookContext<"command">): Promise<Reply> {
  const { run } = ctx.event;
  const found = await recallForFailure(ctx.project, run, budgetAt("failure", ctx));
  return await interrupt(ctx, "failure", run.command, found);
}
