import type { HookEvent, Reply } from "../lib/agents/event.ts";
import { marks } from "../lib/hooks/marks.ts";
import { runHook } from "../lib/hooks/run_hook.ts";

function mayAddComment({ run }: HookEvent<"command">): boolean {
  return run.command.includes("comment");
}

function mayFailOrFix(event: HookEvent<"command">): boolean {
  return event.run.outcome === "failed" || marks("failures", event).exists();
}

await runHook({
  name: "memory-capture",
  summary: 'Stores the lessons in `bd comments add ID "LEARNED: text"`, and asks for one when a\n' +
    "command passes after failing twice.",
  // Nearly every command ends here, before any other code is loaded.
  concerns: (event) => event.kind !== "command" || mayAddComment(event) || mayFailOrFix(event),
  on: {
    async command(call): Promise<Reply> {
      const captured = mayAddComment(call.event)
        ? await (await import("../lib/hooks/capture/capture_comments.ts")).captureComments(call)
        : {};
      if (captured.notice || !mayFailOrFix(call.event)) return captured;
      return (await import("../lib/hooks/capture/ask_after_fix.ts")).askAfterFix(call);
    },
  },
});
