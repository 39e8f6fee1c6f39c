import type { HookEvent, Reply } from "../agents/event.ts";
import type { NewEvent } from "../history/events.ts";
import type { EventKind, HookName, Moment } from "../project/catalogue.ts";
import type { Project } from "../project/project.ts";
import type { Settings } from "../project/settings.ts";
import { messageOf } from "../support/errors.ts";
import type { ContextBudget } from "./context_budget.ts";

/** What every hook needs to act on an event. */
interface Surroundings {
  project: Project;
  settings: Settings;
  budget: ContextBudget;
  /** The hook that is running. */
  name: HookName;
  /** Adds to the project's history. */
  record(happened: NewEvent): void;
}

/** One run of a hook. */
export type HookContext<Kind extends EventKind = EventKind> = {
  [K in Kind]: Surroundings & { event: HookEvent<K> };
}[Kind];

/** When a job is due. */
export interface Occasion<Kind extends EventKind = EventKind> {
  events: Kind[];
  /** A test of the event alone, made before the project or the settings are read. */
  fits?(event: HookEvent<Kind>): boolean;
  /** A further test, which may read the project's small caches. */
  isDue?(ctx: HookContext<Kind>): boolean;
  /** The moment of recall that the job serves, which a setting can turn off. */
  moment?: Moment;
  /**
   * The job runs even where the project has turned the hook off, since a project cannot turn off
   * personal rules.
   */
  servesPersonalRules?: boolean;
}

/** One thing that a hook does. Only a job that waits for bd is asynchronous. */
export interface Job extends Occasion {
  run(ctx: HookContext): Reply | void | Promise<Reply>;
}

export function job<Kind extends EventKind>(
  occasion: Occasion<Kind>,
  run: (ctx: HookContext<Kind>) => Reply | void | Promise<Reply>,
): Job {
  // The runner hands a job only the kinds of event that it names.
  return { ...occasion, run } as unknown as Job;
}

export interface Hook {
  name: HookName;
  /** What `--help` says that it does. */
  summary: string;
  /** They run in this order, until one stops the call. */
  jobs: Job[];
  /**
   * The hook keeps no count, so a second registration may handle an event on which the first was
   * silent.
   */
  isRepeatable?: boolean;
}

/** The event for a fault of our own. Its cause may quote anything. */
export function fault(error: unknown): NewEvent {
  return { kind: "fault", cause: messageOf(error).slice(0, 4000) };
}

/** Several replies as one. */
export function joinReplies(...replies: (Reply | undefined)[]): Reply {
  const joined = (part: keyof Reply, gap: string): string =>
    replies.flatMap((reply) => reply?.[part] || []).join(gap);
  return {
    preface: joined("preface", "\n\n"),
    context: joined("context", "\n\n"),
    block: joined("block", "\n\n"),
    ask: joined("ask", "\n\n"),
    notice: joined("notice", " "),
    alert: joined("alert", " "),
  };
}
