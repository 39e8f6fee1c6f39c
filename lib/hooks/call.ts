import type { HookEvent, Origin, Reply } from "../agents/event.ts";
import type { ActivityKind } from "../memory/activity.ts";
import type { Tally } from "../memory/counts.ts";
import type { EventKind, HookName } from "../project/catalogue.ts";
import type { Project } from "../project/project.ts";
import type { Settings } from "../project/settings.ts";
import { messageOf } from "../support/errors.ts";

/** One run of a hook: the event, and what every hook needs to act on it. */
export interface Call {
  event: Origin;
  project: Project;
  settings: Settings;
  log(kind: ActivityKind, detail: string): void;
  /** Adds to what `hardwon stats` shows. */
  count(tally: Tally): void;
}

export interface HookCall<Kind extends EventKind> extends Call {
  event: HookEvent<Kind>;
}

export interface Hook {
  name: HookName;
  /** What `--help` says that it does. */
  summary: string;
  /** Returning false ends the run before the project or the settings are read. */
  concerns?(event: HookEvent): boolean;
  on: { [Kind in EventKind]?: (call: HookCall<Kind>) => Reply | Promise<Reply> };
}

/** One failing part of a reply is logged, and must not cost the others. */
export async function attempt<T>(call: Call, part: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await part();
  } catch (error) {
    call.log("fault", messageOf(error));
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
    notice: joined("notice", " "),
  };
}
