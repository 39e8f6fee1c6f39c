import process from "node:process";
import type { Reply } from "../lib/agents/event.ts";
import type { Hook, HookContext } from "../lib/hooks/hook.ts";
import { runHooks } from "../lib/hooks/run_hooks.ts";
import {
  configuredVaults,
  countVaultCalls,
  currentEnds,
  newCalls,
  readNudgeState,
  writeNudgeState,
} from "../lib/hooks/vault_use.ts";
import type { Settings } from "../lib/project/settings.ts";
import { oneLine } from "../lib/support/text.ts";

/** One registration serves many projects, so this flag spares those that have no vault. */
async function isWanted(ctx: HookContext<"prompt">): Promise<boolean> {
  return !process.argv.includes("--if-configured") || (await configuredVaults(ctx)).length > 0;
}

/** A project's own message comes with the clone, so it is marked as that. */
async function nudgeText({ nudgeMessage, fromProject }: Settings): Promise<string> {
  if (!fromProject.includes("nudgeMessage")) return oneLine(nudgeMessage);
  const { untrusted } = await import("../lib/hooks/render.ts");
  return `The Obsidian vault has gone unused lately. This project's settings say:\n${
    untrusted(oneLine(nudgeMessage))
  }`;
}

export const hook: Hook = {
  name: "knowledge-capture-nudge",
  summary:
    "Reminds the agent of the Obsidian vault after turns that did not use it. It stops nothing.\n" +
    "With --if-configured, only where an Obsidian MCP server is configured.",
  concerns: (event) => event.kind === "prompt" ? event.isTyped : event.kind !== "subagent",
  on: {
    async prompt(ctx): Promise<Reply> {
      const { event, settings } = ctx;
      if (!event.toolCalls) return {};
      const state = readNudgeState(event.sessionId);
      if (!state) {
        writeNudgeState(event.sessionId, {
          calls: 0,
          streak: 0,
          offsets: currentEnds(event.toolCalls),
        });
        return {};
      }
      const { tools, offsets } = newCalls(event.toolCalls, state.offsets);
      const calls = await countVaultCalls(ctx, tools);
      const streak = calls > 0 ? 0 : state.streak + 1;
      const isDue = streak >= settings.nudgeAfterStaleTurns;
      writeNudgeState(event.sessionId, {
        calls: state.calls + calls,
        streak: isDue ? 0 : streak,
        offsets,
      });
      if (!isDue || !await isWanted(ctx)) return {};
      const context = await nudgeText(settings);
      ctx.record({ kind: "nudged", turns: streak, characters: context.length });
      return { context };
    },
  },
};

if (import.meta.main) await runHooks([hook]);
