import type { Reply } from "../lib/agents/event.ts";
import { keepsMemory } from "../lib/beads/presence.ts";
import { type Call, joinReplies } from "../lib/hooks/call.ts";
import { endFreshStart, startAfresh } from "../lib/hooks/marks.ts";
import { runHook } from "../lib/hooks/run_hook.ts";
import type { Moment } from "../lib/project/catalogue.ts";
import { hasFailed, mayHaveFailed } from "../lib/support/shell_run.ts";

/** Each moment's code is loaded on demand, so that an event pays only for its own. */
async function at<C extends Call>(
  moment: Moment,
  call: C,
  load: () => Promise<{ recall(call: C): Promise<Reply> }>,
): Promise<Reply> {
  if (!keepsMemory(call.project.root)) return {};
  if (moment !== "session") {
    endFreshStart(call.event);
    if (call.settings.disabledMoments.includes(moment)) return {};
  }
  return await (await load()).recall(call);
}

await runHook({
  name: "auto-recall",
  summary:
    "Brings the project's lessons back at the start of a session or a subagent, on a prompt,\n" +
    "on a file that is read or changed, and on a command that fails. Stops a call that a rule is about.",
  concerns: (event) =>
    event.kind === "command"
      ? mayHaveFailed(event.run) || Boolean(event.changedFiles?.length)
      : event.kind !== "prompt" || event.isTyped,
  on: {
    session: (call) => at("session", call, () => import("../lib/hooks/moments/session.ts")),
    compaction({ event }): Reply {
      startAfresh(event);
      return {};
    },
    async subagent(call): Promise<Reply> {
      const { alwaysRules } = await import("../lib/hooks/rules/always.ts");
      const always = await alwaysRules(call);
      return joinReplies(
        always,
        await at("subagent", call, () => import("../lib/hooks/moments/subagent.ts")),
      );
    },
    beforeCall: async (call) => (await import("../lib/hooks/rules/before_call.ts")).checkCall(call),
    prompt: (call) => at("prompt", call, () => import("../lib/hooks/moments/prompt.ts")),
    read: (call) => at("file", call, () => import("../lib/hooks/moments/file.ts")),
    edit: (call) => at("file", call, () => import("../lib/hooks/moments/file.ts")),
    command: async (call) =>
      await hasFailed(call.event.run)
        ? at("failure", call, () => import("../lib/hooks/moments/failure.ts"))
        : at("file", call, () => import("../lib/hooks/moments/file.ts")),
  },
});
