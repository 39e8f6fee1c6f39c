import process from "node:process";
import type { Reply } from "../agents/event.ts";
import type { Settings } from "../project/settings.ts";
import type { HookContext } from "../session/hook.ts";
import { untrusted } from "../session/untrusted.ts";
import { oneLine } from "../support/text.ts";
import {
  configuredVaults,
  countVaultCalls,
  currentEnds,
  newCalls,
  readNudgeState,
  writeNudgeState,
} from "./vault_use.ts";

/** One registration serves many projects, so this flag spares those that have no vault. */
function isWanted(ctx: HookContext<"prompt">): boolean {
  return !process.argv.includes("--if-configured") || configuredVaults(ctx).length > 0;
}

/** A project's own message comes with the clone, so it is marked as untrusted. */
function nudgeText({ nudgeMessage, fromProject }: Settings): string {
  return fromProject.includes("nudgeMessage")
    ? `The Obsidian vault has gone unused lately. This project's settings say:\n${
      untrusted(oneLine(nudgeMessage))
    }`
    : oneLine(nudgeMessage);
}

export function nudgeIfVaultIsUnused(ctx: HookContext<"prompt">): Reply {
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
  const calls = countVaultCalls(ctx, tools);
  const streak = calls > 0 ? 0 : state.streak + 1;
  const isDue = streak >= settings.nudgeAfterStaleTurns;
  writeNudgeState(event.sessionId, {
    calls: state.calls + calls,
    streak: isDue ? 0 : streak,
    offsets,
  });
  if (!isDue || !isWanted(ctx)) return {};
  const context = nudgeText(settings);
  ctx.record({ kind: "nudged", turns: streak, characters: context.length });
  return { context };
}
