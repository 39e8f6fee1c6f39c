import type { Origin, Reply } from "../lib/agents/event.ts";
import { keepsMemory } from "../lib/beads/presence.ts";
import { attempt, type Call, type Hook, type HookCall, joinReplies } from "../lib/hooks/call.ts";
import { endFreshStart, marks, startAfresh } from "../lib/hooks/marks.ts";
import { runHooks } from "../lib/hooks/run_hooks.ts";
import type { Moment } from "../lib/project/catalogue.ts";
import { hasFailed, mayHaveFailed } from "../lib/support/shell_run.ts";

/** Each moment's code is loaded on demand, so that an event pays only for its own. */
async function at<C extends Call>(
  moment: Moment,
  call: C,
  load: () => Promise<{ recall(call: C): Promise<Reply> }>,
): Promise<Reply> {
  if (!keepsMemory(call.project.root)) return {};
  endFreshStart(call.event);
  return call.settings.disabledMoments.includes(moment) ? {} : await (await load()).recall(call);
}

function isUnbriefed(event: Origin): boolean {
  return event.agentId !== "" && marks("unbriefed", event).exists();
}

/** Subagents that start together cannot be told apart until they call a tool. */
function withBriefing<C extends Call>(
  handle: (call: C) => Promise<Reply>,
): (call: C) => Promise<Reply> {
  return async (call) => {
    if (!isUnbriefed(call.event)) return await handle(call);
    const { recallForOwnTask } = await import("../lib/hooks/moments/subagent.ts");
    const reply = await handle(call);
    return reply.block
      ? reply
      : joinReplies(await attempt(call, () => recallForOwnTask(call)), reply);
  };
}

function atFile(call: HookCall<"read"> | HookCall<"edit"> | HookCall<"command">): Promise<Reply> {
  return at("file", call, () => import("../lib/hooks/moments/file.ts"));
}

export const hook: Hook = {
  name: "auto-recall",
  summary:
    "Brings the project's lessons back at the start of a session or a subagent, on a prompt,\n" +
    "on a file that is read or changed, and on a command that fails. Stops a call that a rule is about.",
  concerns(event): boolean {
    if (isUnbriefed(event)) return true;
    if (event.kind === "command") {
      return mayHaveFailed(event.run) || Boolean(event.changedFiles?.length);
    }
    if (event.kind === "beforeCall") return event.command !== undefined || event.paths.length > 0;
    return event.kind !== "prompt" || event.isTyped;
  },
  on: {
    session: async (call) => (await import("../lib/hooks/moments/session.ts")).recall(call),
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
    beforeCall: withBriefing(async (call) =>
      (await import("../lib/hooks/rules/before_call.ts")).checkCall(call)
    ),
    prompt: (call) => at("prompt", call, () => import("../lib/hooks/moments/prompt.ts")),
    read: withBriefing(atFile),
    edit: withBriefing(atFile),
    command: withBriefing(async (call) =>
      await hasFailed(call.event.run)
        ? at("failure", call, () => import("../lib/hooks/moments/failure.ts"))
        : atFile(call)
    ),
  },
};

if (import.meta.main) await runHooks([hook]);
