import type { Reply } from "../lib/agents/event.ts";
import { isFirstDelivery } from "../lib/hooks/marks.ts";
import { readMark, writeMark } from "../lib/hooks/nudge/mark.ts";
import { countNewCalls, currentEnds } from "../lib/hooks/nudge/vault_use.ts";
import { runHook } from "../lib/hooks/run_hook.ts";
import { oneLine } from "../lib/support/text.ts";

/** A plugin is registered for everyone, so it passes this flag to spare those who have no vault. */
async function isWanted(root: string): Promise<boolean> {
  if (!process.argv.includes("--if-configured")) return true;
  return (await import("../lib/agents/obsidian.ts")).hasObsidianServer(root);
}

await runHook({
  name: "knowledge-capture-nudge",
  summary:
    "Reminds the agent of the Obsidian vault after turns that did not use it. It never blocks.\n" +
    "With --if-configured, only where an Obsidian MCP server is configured.",
  concerns: (event) => event.kind === "prompt" ? event.isTyped : event.kind !== "subagent",
  on: {
    async prompt({ event, project, settings }): Promise<Reply> {
      if (!event.toolCalls || !isFirstDelivery(event, `nudge-${event.text.length}`)) return {};
      const mark = readMark(event.sessionId);
      if (!mark) {
        writeMark(event.sessionId, { calls: 0, streak: 0, offsets: currentEnds(event.toolCalls) });
        return {};
      }
      const { calls, offsets } = countNewCalls(event.toolCalls, mark.offsets, settings.nudgeTools);
      const streak = calls > 0 ? 0 : mark.streak + 1;
      const isDue = streak >= settings.nudgeAfterStaleTurns;
      writeMark(event.sessionId, {
        calls: mark.calls + calls,
        streak: isDue ? 0 : streak,
        offsets,
      });
      if (!isDue || !await isWanted(project.root)) return {};
      return { context: oneLine(settings.nudgeMessage) };
    },
  },
});
