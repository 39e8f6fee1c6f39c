import type { Reply } from "../lib/agent/event.ts";
import { type Call, endFreshStart } from "../lib/agent/hook_call.ts";
import { runHook } from "../lib/agent/run_hook.ts";
import { keepsMemory } from "../lib/beads/presence.ts";
import type { Moment } from "../lib/hook_names.ts";

// Loaded on demand, so that each event pays only for its own code.
const beginnings = (): Promise<typeof import("../lib/moments/beginnings.ts")> =>
  import("../lib/moments/beginnings.ts");
const interruptions = (): Promise<typeof import("../lib/moments/interruptions.ts")> =>
  import("../lib/moments/interruptions.ts");

function isOn(moment: Moment, { settings, project, event }: Call): boolean {
  if (!keepsMemory(project.root)) return false;
  endFreshStart(event);
  return !settings.disabledMoments.includes(moment);
}

await runHook({
  name: "auto-recall",
  summary:
    "Brings the project's lessons back at the start of a session or a subagent, on a prompt,\n" +
    "on a file that is read or changed, and on a command that fails.",
  concerns: (event) =>
    event.kind === "shell"
      ? event.run.outcome === "failed" || Boolean(event.changedFiles?.length)
      : event.kind !== "prompt" || event.isTyped,
  on: {
    async session(call): Promise<Reply> {
      if (!keepsMemory(call.project.root)) return {};
      return await (await beginnings()).recallAtSessionStart(call);
    },
    async subagentStart(call): Promise<Reply> {
      return isOn("subagent", call) ? await (await beginnings()).recallForSubagent(call) : {};
    },
    async prompt(call): Promise<Reply> {
      return isOn("prompt", call) ? await (await interruptions()).recallOnPrompt(call) : {};
    },
    async file(call): Promise<Reply> {
      return isOn("file", call) ? await (await interruptions()).recallOnFile(call) : {};
    },
    async shell(call): Promise<Reply> {
      const { run, changedFiles: paths = [] } = call.event;
      if (run.outcome !== "failed") {
        const event = { ...call.event, kind: "file" as const, paths };
        return isOn("file", call)
          ? await (await interruptions()).recallOnFile({ ...call, event })
          : {};
      }
      return isOn("failure", call) ? await (await interruptions()).recallOnFailure(call) : {};
    },
  },
});
