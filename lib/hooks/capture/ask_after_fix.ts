import type { Reply } from "../../agents/event.ts";
import { howToRecord } from "../../beads/instructions.ts";
import { keepsMemory, usableTracker } from "../../beads/presence.ts";
import { fingerprint } from "../../support/fingerprint.ts";
import type { HookCall } from "../call.ts";
import { marks } from "../marks.ts";

const FAILURES_BEFORE_ASKING = 2;
const ASKS_PER_SESSION = 3;

/** Counts a command's failures, and asks for the lesson when it passes after several. */
export function askAfterFix({ event, project, settings, log }: HookCall<"command">): Reply {
  const { command, outcome } = event.run;
  if (outcome === "unknown" || !settings.askAfterFix || !keepsMemory(project.root)) return {};
  const key = fingerprint(command.slice(0, 10_000).trim().replace(/\s+/g, " "));
  const failing = marks("failures", event);
  if (outcome === "failed") {
    failing.under(key).claim(event.deliveryId || crypto.randomUUID());
    return {};
  }
  const failures = failing.under(key).names().length;
  if (failures === 0) return {};
  // With no failing command left, the next one takes the quick way out again.
  if (failing.names().length === 1) failing.clear();
  else failing.remove(key);

  const session = marks("asked", event);
  const record = howToRecord(usableTracker(project.root));
  const isDue = record && failures >= FAILURES_BEFORE_ASKING && session.claim(key) &&
    session.under("asks").takeTurn(ASKS_PER_SESSION) > 0;
  if (!isDue) return {};
  log("asked", `for a lesson, after a command failed ${failures} times and then passed`);
  return {
    context:
      `This command passes after failing ${failures} times. If the cause was not obvious, record it, ` +
      `quoting the error's key words: \`${record("LEARNED: <error>: <cause and fix>")}\``,
  };
}
