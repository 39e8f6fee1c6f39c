/** Asks or tells the user when an agent changes a rule. */

import type { Reply } from "../agents/event.ts";
import type { HookContext } from "../session/hook.ts";
import { lastWritten } from "../store/files.ts";
import { storesFor } from "../store/store.ts";
import { earliestStart } from "../support/time.ts";
import { ruleCommandsIn } from "./rule_commands.ts";

export function guardRules(ctx: HookContext<"beforeCall">): Reply {
  const firm = (ruleCommandsIn(ctx.project, ctx.event.cwd, ctx.event.command ?? "")).find((
    { isFirm },
  ) => isFirm);
  if (!firm) return {};
  ctx.record({ kind: "guarded" });
  const what =
    "this command would make, change or retire an ask or a deny rule, which is a person's decision";
  return {
    ask: `hardwon: ${what}. If nobody approves it, show the user the command.`,
    block:
      `hardwon stopped this call: ${what}. A person must run it: show the user the command, and do not make the change in another way.`,
    alert: `hardwon stopped an agent's change to a rule. To make it, run: ${firm.text}`,
  };
}

export function reportRuleChanges(ctx: HookContext<"command">): Reply {
  const { run, cwd } = ctx.event;
  // The store's time decides, since a line can fail after its `hardwon` command has succeeded.
  const since = earliestStart(run.durationMs) * 1000;
  if (
    run.outcome === "failed" &&
    !storesFor(ctx.project).some((store) => lastWritten(store) >= since)
  ) return {};
  const changes = ruleCommandsIn(ctx.project, cwd, run.command, true);
  if (changes.length === 0) return {};
  return {
    alert: `hardwon: an agent changed a rule: ${
      changes.slice(0, 3).map(({ text }) => text).join("; ")
    }`,
  };
}
