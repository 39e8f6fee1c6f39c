import type { HookEvent, Reply } from "../lib/agents/event.ts";
import { failuresOf, mayHaveFailed } from "../lib/failure/run.ts";
import { type Hook, joinReplies, logErrors } from "../lib/hooks/hook.ts";
import { runHooks } from "../lib/hooks/run_hooks.ts";

function mayAddComment({ run }: HookEvent<"command">): boolean {
  return run.command.includes("comment");
}

function mayRunHardwon({ run }: HookEvent<"command">): boolean {
  return /hardwon(?:\.exe)?['"]? +(?:add|edit|checkpoint|rules|forget|restore|import|scan)\b/.test(
    run.command,
  );
}

export const hook: Hook = {
  name: "memory-capture",
  summary:
    'Stores the lessons in `bd comments add ID "LEARNED: text"`, and asks for one when an\n' +
    "error may come again or a private note is saved.",
  // Nearly every call ends here, before any other code is loaded.
  concerns(event): boolean {
    if (event.kind === "edit") return "isSharableNote" in event;
    if (event.kind !== "command") return event.kind !== "read";
    return mayAddComment(event) || mayRunHardwon(event) || mayHaveFailed(event.run);
  },
  on: {
    async command(ctx): Promise<Reply> {
      const own = mayRunHardwon(ctx.event)
        ? await logErrors(
          ctx,
          async () =>
            (await import("../lib/hooks/capture/after_own_command.ts")).afterOwnCommand(ctx),
        )
        : {};
      const captured = mayAddComment(ctx.event)
        ? await (await import("../lib/hooks/capture/capture_comments.ts")).captureComments(ctx)
        : {};
      if ((await failuresOf(ctx.event.run)).length === 0) return joinReplies(own, captured);
      const { requestLesson } = await import("../lib/hooks/capture/request_lesson.ts");
      return joinReplies(own, captured, await logErrors(ctx, () => requestLesson(ctx)));
    },
    async edit(ctx): Promise<Reply> {
      return await (await import("../lib/hooks/capture/offer_sharing.ts")).offerSharing(ctx);
    },
  },
};

if (import.meta.main) await runHooks([hook]);
