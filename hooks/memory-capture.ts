import type { HookEvent, Reply } from "../lib/agents/event.ts";
import { attempt, type Hook, joinReplies } from "../lib/hooks/call.ts";
import { marks } from "../lib/hooks/marks.ts";
import { runHooks } from "../lib/hooks/run_hooks.ts";
import { mayHaveFailed } from "../lib/support/shell_run.ts";

function mayAddComment({ run }: HookEvent<"command">): boolean {
  return run.command.includes("comment");
}

function mayRunHardwon({ run }: HookEvent<"command">): boolean {
  return /hardwon['"]? (?:add|edit|checkpoint)\b/.test(run.command);
}

function hasOpenFailure(event: HookEvent): boolean {
  return marks("failures", event).exists();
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
    async command(call): Promise<Reply> {
      if (mayRunHardwon(call.event)) {
        const { afterOwnCommand } = await import("../lib/hooks/capture/after_own_command.ts");
        await attempt(call, () => afterOwnCommand(call));
      }
      const captured = mayAddComment(call.event)
        ? await (await import("../lib/hooks/capture/capture_comments.ts")).captureComments(call)
        : {};
      if (!mayHaveFailed(call.event.run) && !hasOpenFailure(call.event)) return captured;
      const { askAfterFix } = await import("../lib/hooks/capture/ask_after_fix.ts");
      return joinReplies(captured, await attempt(call, () => askAfterFix(call)));
    },
    async edit(call): Promise<Reply> {
      if (hasOpenFailure(call.event)) {
        (await import("../lib/hooks/capture/ask_after_fix.ts")).noteEdit(call);
      }
      return await (await import("../lib/hooks/capture/offer_sharing.ts")).offerSharing(call);
    },
  },
};

if (import.meta.main) await runHooks([hook]);
