import type { HookEvent, Reply } from "../agents/event.ts";
import type { NewEvent } from "../history/events.ts";
import type { EventKind, HookName } from "../project/catalogue.ts";
import type { Project } from "../project/project.ts";
import type { Settings } from "../project/settings.ts";
import { messageOf } from "../support/errors.ts";
import type { Room } from "./room.ts";

/** What every hook needs to act on an event. */
interface Surroundings {
  project: Project;
  settings: Settings;
  room: Room;
  /** The hook that is running. */
  name: HookName;
  /** Adds to the project's history. */
  record(happened: NewEvent): void;
}

/** One run of a hook. */
export type HookContext<Kind extends EventKind = EventKind> = {
  [K in Kind]: Surroundings & { event: HookEvent<K> };
}[Kind];

type Handlers = { [Kind in EventKind]?: (ctx: HookContext<Kind>) => Reply | Promise<Reply> };

export interface Hook {
  name: HookName;
  /** What `--help` says that it does. */
  summary: string;
  /** Returning false ends the run before the project or the settings are read. */
  concerns?(event: HookEvent): boolean;
  on: Handlers;
  /** It counts nothing, so a second copy may try an event about which the first had nothing to say. */
  isRepeatable?: boolean;
  /** What it still does where only a project's settings turn it off. */
  whileDisabled?: Handlers;
}

/** The event for a fault of our own. Its cause may quote anything. */
export function fault(error: unknown): NewEvent {
  return { kind: "fault", cause: messageOf(error).slice(0, 4000) };
}

/** One failing part of a reply is logged, and must not cost the others. */
export async function logErrors<T>(
  ctx: HookContext,
  part: () => T | Promise<T>,
): Promise<T | undefined> {
  try {
    return await part();
  } catch (error) {
    ctx.record(fault(error));
    return undefined;
  }
}

/** Several replies as one. */
export function joinReplies(...replies: (Reply | undefined)[]): Reply {
  const joined = (part: keyof Reply, gap: string): string =>
    replies.flatMap((reply) => reply?.[part] || []).join(gap);
  return {
    context: joined("context", "\n\n"),
    block: joined("block", "\n\n"),
    ask: joined("ask", "\n\n"),
    notice: joined("notice", " "),
    alert: joined("alert", " "),
  };
}
