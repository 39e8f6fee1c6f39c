/** An agent's own changes to rules are the user's business. */

import type { Reply } from "../../agents/event.ts";
import { storesFor } from "../../project/project.ts";
import { lastWritten, storeOf } from "../../store/files.ts";
import { earliestStart } from "../../support/time.ts";
import type { HookContext } from "../hook.ts";
import { ruleCommandsIn } from "./own_commands.ts";

export async function guardRules(ctx: HookContext, line: string): Promise<Reply> {
  const firm = (await ruleCommandsIn(ctx.project, ctx.event.cwd, line)).find(({ isFirm }) =>
    isFirm
  );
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

export async function reportRuleChanges(ctx: HookContext<"command">): Promise<Reply> {
  const { run, cwd } = ctx.event;
  // A line can fail after its `hardwon` command has done its work.
  const since = earliestStart(run.durationMs) * 1000;
  if (
    run.outcome === "failed" &&
    !storesFor(ctx.project).some(({ root }) => lastWritten(storeOf(root)) >= since)
  ) return {};
  const changes = await ruleCommandsIn(ctx.project, cwd, run.command, true);
  if (changes.length === 0) return {};
  return {
    alert: `hardwon: an agent changed a rule: ${
      changes.slice(0, 3).map(({ text }) => text).join("; ")
    }`,
  };
}
