import defer * as nudge from "../lib/nudge/nudge.ts";
import { USER_TYPES } from "../lib/runner/occasions.ts";
import { runHooks } from "../lib/runner/run_hooks.ts";
import { type Hook, job } from "../lib/session/hook.ts";

export const hook: Hook = {
  name: "knowledge-capture-nudge",
  summary:
    "Reminds the agent of the Obsidian vault after turns that did not use it. It stops nothing.\n" +
    "With --if-configured, only where an Obsidian MCP server is configured.",
  jobs: [job(USER_TYPES, (ctx) => nudge.nudgeIfVaultIsUnused(ctx))],
};

if (import.meta.main) runHooks([hook]);
