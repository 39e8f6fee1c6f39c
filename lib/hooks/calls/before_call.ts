import type { Reply } from "../../agents/event.ts";
import type { Project } from "../../project/project.ts";
import { hitsOfChanges } from "../../rules/changes.ts";
import { hitsOfCommand } from "../../rules/commands.ts";
import { rulesIn, ruleStores } from "../../rules/load.ts";
import type { RuledLesson } from "../../rules/rule.ts";
import { type HookContext, joinReplies } from "../hook.ts";

/** Nearly every call ends here, before the code that stops one is loaded. */
export async function checkCall(ctx: HookContext<"beforeCall">): Promise<Reply> {
  const { event: { command, changes, cwd }, project, settings } = ctx;
  if (!settings.personalRules.stopCalls) return {};
  const known = new Map<string, Promise<RuledLesson[]>>();
  const rulesOf = (checkout: Project): Promise<RuledLesson[]> => {
    const rules = known.get(checkout.root) ?? rulesIn(ruleStores(settings, checkout, "stopCalls"));
    known.set(checkout.root, rules);
    return rules;
  };
  const site = { project, cwd, rulesOf };
  const hits = command === undefined
    ? await hitsOfChanges(site, changes)
    : await hitsOfCommand(site, command);
  const stop = hits.length > 0 ? (await import("./stop_call.ts")).stopCall(ctx, hits) : {};
  if (stop.block || !command?.includes("hardwon")) return stop;
  return joinReplies(stop, await (await import("./guard.ts")).guardRules(ctx, command));
}
