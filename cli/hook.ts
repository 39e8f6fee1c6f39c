import defer * as autoRecall from "../hooks/auto-recall.ts";
import defer * as nudge from "../hooks/knowledge-capture-nudge.ts";
import defer * as memoryCapture from "../hooks/memory-capture.ts";
import defer * as subagentWrapup from "../hooks/subagent-wrapup.ts";
import defer * as teammateIdleCheck from "../hooks/teammate-idle-check.ts";
import { type HookName, isHookName } from "../lib/project/catalogue.ts";
import { runHooks } from "../lib/runner/run_hooks.ts";
import type { Hook } from "../lib/session/hook.ts";

const ENTRYPOINTS: Record<HookName, () => Hook> = {
  "auto-recall": () => autoRecall.hook,
  "memory-capture": () => memoryCapture.hook,
  "subagent-wrapup": () => subagentWrapup.hook,
  "teammate-idle-check": () => teammateIdleCheck.hook,
  "knowledge-capture-nudge": () => nudge.hook,
};

/** `hardwon hook NAME…`. Like any hook it exits 0, also on a name that it does not know. */
export function runNamedHooks(args: string[]): Promise<never> {
  const names = [...new Set(args.filter((arg) => !arg.startsWith("-")))];
  const hooks = names.filter(isHookName).map((name) => ENTRYPOINTS[name]());
  return runHooks(hooks, names.filter((name) => !isHookName(name)));
}
