/** Runs the jobs that an event calls for. One that fails costs the others nothing. */

import defer * as notices from "../session/notices.ts";
import type { HookEvent, Reply } from "../agents/event.ts";
import type { NewEvent } from "../history/events.ts";
import type { EventKind } from "../project/catalogue.ts";
import { findProject, recallsIn } from "../project/project.ts";
import { loadSettings } from "../project/settings.ts";
import type { ContextBudget } from "../session/context_budget.ts";
import { fault, type Hook, type HookContext, type Job, joinReplies } from "../session/hook.ts";
import { endFreshStart, sessionState } from "../session/state.ts";
import { messageOf } from "../support/errors.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { headAndTail } from "../support/text.ts";

/** What one process has to add to the history. */
export interface Run {
  project: string;
  session: string;
  events: { hook: string; happened: NewEvent }[];
}

/** What a fault is logged under where it is no single hook's. */
export function logNameOf([first, ...others]: Hook[]): string {
  return first && others.length === 0 ? first.name : "hardwon hook";
}

function isDue(job: Job, ctx: HookContext): boolean {
  const { name, project, settings } = ctx;
  if (settings.disabledHooks.includes(name) && !job.servesPersonalRules) return false;
  if (job.moment && (settings.disabledMoments.includes(job.moment) || !recallsIn(project))) {
    return false;
  }
  return job.isDue?.(ctx) ?? true;
}

/** A rule or a gate gives the same answer to each copy of a hook, and so is not among these. */
const ANSWERED_ONCE: EventKind[] = ["prompt", "read", "edit", "command"];

/**
 * The flag by which the first copy of a hook claims an event. A team commits the hooks, and each
 * member has them registered too.
 */
function deliveryFlag({ name, event }: HookContext): string | undefined {
  const isNewSession = event.kind === "session" && event.start === "new";
  if (!(isNewSession || ANSWERED_ONCE.includes(event.kind)) || !event.deliveryId) return undefined;
  // Calls that run at once can share an id.
  const subject = event.kind === "command"
    ? event.run.command
    : "paths" in event
    ? event.paths
    : "text" in event && event.text.length;
  return fingerprint(
    [name, event.kind, event.agentId, event.deliveryId, headAndTail(String(subject), 1000)].join(),
  );
}

async function runHook(
  { jobs, isRepeatable }: Hook,
  ctx: HookContext,
  onFault: (error: unknown) => void,
): Promise<Reply> {
  const due = jobs.filter((job) => {
    try {
      return isDue(job, ctx);
    } catch (error) {
      return onFault(error);
    }
  });
  if (due.length === 0) return {};
  const delivered = sessionState("delivered", ctx.event);
  const flag = deliveryFlag(ctx);
  if (flag && !delivered.claimIfPossible(flag)) return {};
  if (ctx.event.kind !== "session" && ctx.event.kind !== "compaction") endFreshStart(ctx.event);
  let reply: Reply = {};
  for (const job of due) {
    try {
      const said = await job.run(ctx) ?? {};
      ctx.budget.spend(said.context ?? "");
      reply = joinReplies(reply, said);
    } catch (error) {
      onFault(error);
    }
    if (reply.block) break;
  }
  if (flag && isRepeatable && !reply.context && !reply.preface && delivered.has(flag)) {
    delivered.remove(flag);
  }
  return reply;
}

/** The user hears of a hook's faults at the third event of a session that has one. */
const FAULTS_BEFORE_NOTICE = 3;

/** Notes a fault, and tells the user of one that keeps coming. */
export function failOpen(hook: string, errors: unknown[], run: Run): Reply {
  if (errors.length === 0) return {};
  for (const cause of new Set(errors.map(messageOf))) {
    run.events.push({ hook, happened: fault(cause) });
  }
  try {
    const faults = sessionState("faults", { sessionId: run.session, agentId: "" }).under(hook);
    if (!run.session || faults.takeTurn(FAULTS_BEFORE_NOTICE) < FAULTS_BEFORE_NOTICE) return {};
  } catch {
    return {};
  }
  return { notice: notices.failureNotice(`${hook} keeps failing`, messageOf(errors[0])) };
}

/** Runs the hooks in order. The caller has already dropped the jobs that do not fit the event. */
export async function runJobs(
  hooks: Hook[],
  event: HookEvent,
  budget: ContextBudget,
  run: Run,
): Promise<Reply> {
  const project = findProject(event.cwd, event.workspace);
  run.project = project.root;
  const { settings, problems } = loadSettings(project.root);
  for (const problem of problems) {
    run.events.push({ hook: logNameOf(hooks), happened: fault(problem) });
  }
  const replies: Reply[] = [];
  for (const hook of hooks) {
    const { name } = hook;
    const record = (happened: NewEvent): void => void run.events.push({ hook: name, happened });
    const ctx = { name, event, project, settings, budget, record } as HookContext;
    const errors: unknown[] = [];
    const onFault = (error: unknown): undefined => void errors.push(error);
    const reply = await runHook(hook, ctx, onFault).catch(onFault);
    replies.push(joinReplies(reply, failOpen(name, errors, run)));
  }
  return joinReplies(...replies);
}
