import type { Reply } from "../agents/event.ts";
import type { HookContext } from "../session/hook.ts";
import { callSiteOf } from "./likely.ts";
import { hitsOfChanges } from "./match.ts";
import { hitsOfCommand } from "./shell_line.ts";
import { stopCall } from "./stop_call.ts";

/** Stops a call that a rule is about. */
export function checkCall(ctx: HookContext<"beforeCall">): Reply {
  const { command, changes } = ctx.event;
  const site = callSiteOf(ctx);
  const hits = command === undefined ? hitsOfChanges(site, changes) : hitsOfCommand(site, command);
  return hits.length > 0 ? stopCall(ctx, hits) : {};
}
