import type { Origin, Reply } from "../lib/agents/event.ts";
import { failuresOf, mayHaveFailed } from "../lib/failure/run.ts";
import { type Hook, type HookContext, joinReplies, logErrors } from "../lib/hooks/hook.ts";
import { runHooks } from "../lib/hooks/run_hooks.ts";
import { endFreshStart, sessionState, startAfresh } from "../lib/hooks/session_state.ts";
import type { Moment } from "../lib/project/catalogue.ts";
import { recallsIn } from "../lib/project/project.ts";
import { mayTouchFiles, mayTouchGivenPath } from "../lib/recall/given_paths.ts";

/** Each moment's code is loaded on demand, so that an event pays only for its own. */
async function at<C extends HookContext>(
  moment: Moment,
  ctx: C,
  load: () => Promise<{ recall(ctx: C): Promise<Reply> }>,
): Promise<Reply> {
  if (!recallsIn(ctx.project)) return {};
  endFreshStart(ctx.event);
  return ctx.settings.disabledMoments.includes(moment) ? {} : await (await load()).recall(ctx);
}

function isUnbriefed(event: Origin): boolean {
  return event.agentId !== "" && sessionState("unbriefed", event).exists();
}

/** Subagents that start together cannot be told apart until they call a tool. */
function withBriefing<C extends HookContext>(
  handle: (ctx: C) => Promise<Reply>,
): (ctx: C) => Promise<Reply> {
  return async (ctx) => {
    if (!isUnbriefed(ctx.event)) return await handle(ctx);
    const { recallForOwnTask } = await import("../lib/hooks/moments/subagent.ts");
    const reply = await handle(ctx);
    return reply.block
      ? reply
      : joinReplies(await logErrors(ctx, () => recallForOwnTask(ctx)), reply);
  };
}

function atFile(
  ctx: HookContext<"read"> | HookContext<"edit"> | HookContext<"command">,
): Promise<Reply> {
  return at("file", ctx, () => import("../lib/hooks/moments/file.ts"));
}

/** A trap counts as avoided only by a session that has run something. */
function noteWork({ event, record }: HookContext): void {
  const warned = sessionState("warned", event);
  if (!warned.exists()) return;
  warned.clear();
  record({ kind: "worked" });
}

async function atPrompt(ctx: HookContext<"prompt">): Promise<Reply> {
  if (!recallsIn(ctx.project)) return {};
  endFreshStart(ctx.event);
  return (await import("../lib/hooks/moments/prompt.ts")).recall(ctx);
}

async function alwaysRules(ctx: HookContext): Promise<Reply> {
  return (await import("../lib/hooks/moments/always.ts")).alwaysRules(ctx);
}

async function checkCall(ctx: HookContext<"beforeCall">): Promise<Reply> {
  return (await import("../lib/hooks/calls/before_call.ts")).checkCall(ctx);
}

export const hook: Hook = {
  name: "auto-recall",
  summary:
    "Brings the project's lessons back at the start of a session or a subagent, on a prompt,\n" +
    "on a file that is read or changed, and on a command that fails. Stops a call that a rule is about,\n" +
    "and notices what the user has said in earlier sessions too.",
  isRepeatable: true,
  concerns(event): boolean {
    if (isUnbriefed(event)) return true;
    if (event.kind === "command") {
      return mayHaveFailed(event.run) || Boolean(event.changedFiles?.length) ||
        mayTouchFiles(event.run.command) ||
        sessionState("warned", event).exists();
    }
    if (event.kind === "beforeCall") return event.command !== undefined || event.changes.length > 0;
    return event.kind !== "prompt" || event.isTyped;
  },
  on: {
    async session(ctx): Promise<Reply> {
      return (await import("../lib/hooks/moments/session.ts")).recall(ctx);
    },
    compaction({ event }): Reply {
      startAfresh(event);
      return {};
    },
    async subagent(ctx): Promise<Reply> {
      return joinReplies(
        await alwaysRules(ctx),
        await at("subagent", ctx, () => import("../lib/hooks/moments/subagent.ts")),
      );
    },
    beforeCall: withBriefing(checkCall),
    prompt: atPrompt,
    read: withBriefing(atFile),
    edit: withBriefing(atFile),
    command: withBriefing(async (ctx) => {
      noteWork(ctx);
      const { run, cwd, changedFiles = [] } = ctx.event;
      const hasFailed = (await failuresOf(run)).length > 0;
      const hasFiles = changedFiles.length > 0 ||
        (mayTouchFiles(run.command) && await mayTouchGivenPath(ctx.project, run.command, cwd));
      return joinReplies(
        hasFailed ? await at("failure", ctx, () => import("../lib/hooks/moments/failure.ts")) : {},
        hasFiles ? await atFile(ctx) : {},
      );
    }),
  },
  // For the sake of personal rules.
  whileDisabled: {
    session: alwaysRules,
    subagent: alwaysRules,
    prompt: atPrompt,
    beforeCall: checkCall,
  },
};

if (import.meta.main) await runHooks([hook]);
