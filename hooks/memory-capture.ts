import type { HookEvent, Reply } from "../lib/agent/event.ts";
import { contextMarks } from "../lib/agent/hook_call.ts";
import { runHook } from "../lib/agent/run_hook.ts";

function mayAddComment({ run }: HookEvent<"shell">): boolean {
  return run.command.includes("comment");
}

function mayFailOrFix(event: HookEvent<"shell">): boolean {
  return event.run.outcome === "failed" || contextMarks(event).has("failures");
}

await runHook({
  name: "memory-capture",
  summary: 'Stores the lessons in `bd comments add ID "LEARNED: text"`, and asks for one when a\n' +
    "command passes after failing twice.",
  // Nearly every command ends here, before any other code is loaded.
  concerns: (event) => event.kind !== "shell" || mayAddComment(event) || mayFailOrFix(event),
  on: {
    async shell(call): Promise<Reply> {
      const captured = mayAddComment(call.event)
        ? await (await import("../lib/capture/capture_comments.ts")).captureComments(call)
        : {};
      if (captured.notice || !mayFailOrFix(call.event)) return captured;
      return (await import("../lib/capture/ask_after_fix.ts")).askAfterFix(call);
    },
  },
});
