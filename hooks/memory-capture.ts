import type { HookEvent, Reply } from "../lib/agents/event.ts";
import { mayHaveFailed } from "../lib/failure/run.ts";
import { type Hook, joinReplies, logErrors } from "../lib/hooks/hook.ts";
import { runHooks } from "../lib/hooks/run_hooks.ts";
import { sessionState } from "../lib/hooks/session_state.ts";

function mayAddComment({ run }: HookEvent<"command">): boolean {
  return run.command.includes("comment");
}

function mayRunHardwon({ run }: HookEvent<"command">): boolean {
  return /hardwon(?:\.exe)?['"]? +(?:add|edit|checkpoint|rules|forget|restore|import|scan)\b/.test(
    run.command,
  );
}

function hasOpenFailure(event: HookEvent): boolean {
  return sessionState("failures", event).exists();
}

export const hook: Hook = {
  name: "memory-capture",
  summary:
    'Stores the lessons in `bd comments add ID "LEARNED: text"`, and asks for one when an\n' +
    "error is fixed or a private note is saved.",
  // Nearly every call ends here, before any other code is loaded.
  concerns(event): boolean {
    if (event.kind === "edit") return "isSharableNote" in event || hasOpenFailure(event);
    if (event.kind !== "command") return event.kind !== "read";
    return mayAddComment(event) || mayRunHardwon(event) || mayHaveFailed(event.run) ||
      hasOpenFailure(event);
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
      if (!mayHaveFailed(ctx.event.run) && !hasOpenFailure(ctx.event)) {
        return joinReplies(own, captured);
      }
      const { askAfterFix } = await import("../lib/hooks/capture/ask_after_fix.ts");
      return joinReplies(own, captured, await logErrors(ctx, () => askAfterFix(ctx)));
    },
    async edit(ctx): Promise<Reply> {
      if (hasOpenFailure(ctx.event)) {
        (await import("../lib/hooks/capture/ask_after_fix.ts")).noteEdit(ctx);
      }
      return await (await import("../lib/hooks/capture/offer_sharing.ts")).offerSharing(ctx);
    },
  },
};

if (import.meta.main) await runHooks([hook]);
