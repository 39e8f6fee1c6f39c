import defer * as gate from "../lib/gates/subagent_gate.ts";
import { SUBAGENT_STOPS } from "../lib/runner/occasions.ts";
import { runHooks } from "../lib/runner/run_hooks.ts";
import { type Hook, job } from "../lib/session/hook.ts";

export const hook: Hook = {
  name: "subagent-wrapup",
  summary:
    "Keeps a subagent whose task holds `BEAD_ID: <id>` until it has logged what it learned,\n" +
    "at most twice.",
  jobs: [job(SUBAGENT_STOPS, (ctx) => gate.keepUntilLogged(ctx))],
};

if (import.meta.main) runHooks([hook]);
