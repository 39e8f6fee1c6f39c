/** An agent's own changes to rules are the user's business. */

import type { Reply } from "../../agents/event.ts";
import { ruleCommandsIn } from "./rule_changes.ts";
import type { HookContext } from "../hook.ts";
import { isFirstDelivery } from "../session_state.ts";

export async function guardRules(ctx: HookContext, line: string): Promise<Reply> {
  const firm = (await ruleCommandsIn(ctx.project, ctx.event.cwd, line)).find(({ isFirm }) =>
    isFirm
  );
  if (!firm) return {};
  ctx.log("blocked", "a change to an ask or a deny rule");
  const what =
    "this command would make, change or retire an ask or a deny rule, which is a person's decision";
  return {
    ask: `hardwon: ${what}. If nobody approves it, show the user the command.`,
    block:
      `hardwon stopped this call: ${what}. A person must run it: show the user the command, and do not make the change in another way.`,
    alert: `hardwon stopped an agent's change to a rule. To make it, run: ${firm.text}`,
  };
}

export async function reportRuleChanges(ctx: HookContext<"command">): Promise<Reply> {
  const { run, cwd } = ctx.event;
  if (run.outcome === "failed" && !/^(?:Its rules|It has no rule|Retired)/m.test(run.output)) {
    return {};
  }
  const changes = await ruleCommandsIn(ctx.project, cwd, run.command, true);
  if (changes.length === 0 || !isFirstDelivery(ctx.event, "rule change")) return {};
  return {
    alert: `hardwon: an agent changed a rule: ${
      changes.slice(0, 3).map(({ text }) => text).join("; ")
    }`,
  };
}
