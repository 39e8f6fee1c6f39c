import type { HookEvent, Reply } from "../lib/agents/event.ts";
import { attempt, joinReplies } from "../lib/hooks/call.ts";
import { marks } from "../lib/hooks/marks.ts";
import { runHook } from "../lib/hooks/run_hook.ts";
import { mayHaveFailed } from "../lib/support/shell_run.ts";

function mayAddComment({ run }: HookEvent<"command">): boolean {
  return run.command.includes("comment");
}

function mayAddLesson({ run }: HookEvent<"command">): boolean {
  return /hardwon['"]? (?:add|edit)\b/.test(run.command);
}

function hasOpenFailure(event: HookEvent): boolean {
  return marks("failures", event).exists();
}

await runHook({
  name: "memory-capture",
  summary:
    'Stores the lessons in `bd comments add ID "LEARNED: text"`, and asks for one when an\n' +
    "error is fixed or a private note is saved.",
  // Nearly every call ends here, before any other code is loaded.
  concerns(event): boolean {
    if (event.kind === "edit") return "isSharableNote" in event || hasOpenFailure(event);
    if (event.kind !== "command") return event.kind !== "read";
    return mayAddComment(event) || mayAddLesson(event) || mayHaveFailed(event.run) ||
      hasOpenFailure(event);
  },
  on: {
    async command(call): Promise<Reply> {
      if (mayAddLesson(call.event)) {
        const { copyAfterAdd } = await import("../lib/hooks/capture/copy_after_add.ts");
        await attempt(call, () => copyAfterAdd(call));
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
});
