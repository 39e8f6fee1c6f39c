import defer * as gate from "../lib/gates/teammate_gate.ts";
import { TEAMMATE_IDLES } from "../lib/runner/occasions.ts";
import { runHooks } from "../lib/runner/run_hooks.ts";
import { type Hook, job } from "../lib/session/hook.ts";

export const hook: Hook = {
  name: "teammate-idle-check",
  summary:
    "Keeps a teammate that holds no bead working, while `bd ready` has some that it could take.\n" +
    "Lets go when it has been sent back twice and took none.",
  jobs: [job(TEAMMATE_IDLES, (ctx) => gate.offerReadyWork(ctx))],
};

if (import.meta.main) runHooks([hook]);
