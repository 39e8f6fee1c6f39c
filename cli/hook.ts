import type { Hook } from "../lib/hooks/hook.ts";
import { runHooks } from "../lib/hooks/run_hooks.ts";
import { type HookName, isHookName } from "../lib/project/catalogue.ts";

const ENTRYPOINTS: Record<HookName, () => Promise<{ hook: Hook }>> = {
  "auto-recall": () => import("../hooks/auto-recall.ts"),
  "memory-capture": () => import("../hooks/memory-capture.ts"),
  "subagent-wrapup": () => import("../hooks/subagent-wrapup.ts"),
  "teammate-idle-check": () => import("../hooks/teammate-idle-check.ts"),
  "knowledge-capture-nudge": () => import("../hooks/knowledge-capture-nudge.ts"),
};

/** `hardwon hook NAME…`. Like any hook it exits 0, also on a name that it does not know. */
export async function runNamedHooks(args: string[]): Promise<never> {
  const names = new Set(args.filter((arg) => !arg.startsWith("-")));
  const hooks: Hook[] = [];
  const unknown: string[] = [];
  for (const name of names) {
    if (isHookName(name)) hooks.push((await ENTRYPOINTS[name]()).hook);
    else unknown.push(name);
  }
  return await runHooks(hooks, unknown);
}
