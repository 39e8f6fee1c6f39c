import { resolve } from "node:path";
import { DEFAULT_AGENT } from "../lib/agents/agents.ts";
import type { HookName } from "../lib/project/catalogue.ts";
import {
  runSample,
  type Sample,
  SAMPLE_LESSON,
  sampleFor,
  withSampleProject,
} from "../lib/setup/doctor/samples.ts";
import { asObject, asString } from "../lib/support/json.ts";
import { nowInSeconds } from "../lib/support/time.ts";
import { shippedFolder } from "./binaries.ts";

const WIPE = "docker compose down -v";
const RULE = {
  type: "must-check",
  content: "It wipes the shared fixtures; use make reset",
  ts: nowInSeconds(),
  rules: [{ on: "command", pattern: WIPE }],
};
const RULED_CALL: Sample = {
  files: { ".lavra/memory/knowledge.jsonl": `${JSON.stringify(RULE)}\n` },
  events: [{ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: WIPE } }],
  expected: '"block"',
};

const SCENES: [HookName, string, Sample?][] = [
  ["memory-capture", `An agent runs: bd comments add shop-a1b "LEARNED: ${SAMPLE_LESSON}"`],
  ["auto-recall", "Later, a teammate asks their agent for a postgres migration for refunds."],
  ["auto-recall", `The agent is about to run ${WIPE}, which a lesson has a rule on.`, RULED_CALL],
  ["subagent-wrapup", "A subagent with BEAD_ID: shop-a1b stops, having logged nothing."],
  ["teammate-idle-check", "A teammate goes idle while a bead is ready."],
  ["knowledge-capture-nudge", "A turn goes by without the Obsidian vault."],
];

/** What the model gets from a reply, or else the stored line. */
function readable(answer: string): string {
  const { reason, hookSpecificOutput } = asObject(JSON.parse(answer));
  return asString(reason ?? asObject(hookSpecificOutput).additionalContext) || answer.trim();
}

await withSampleProject(async (project) => {
  for (const [hook, scene, ownSample] of SCENES) {
    const binary = resolve(shippedFolder(), hook);
    const { answer, isRight } = ownSample
      ? await withSampleProject((apart) => runSample(ownSample, binary, apart))
      : await runSample(sampleFor(DEFAULT_AGENT, hook), binary, project);
    if (!isRight) throw new Error(`${hook} gave an unexpected answer: ${answer}`);
    console.log(`\n${scene}\n${hook}:\n\n${readable(answer).replace(/^(?=.)/gm, "    ")}`);
  }
});
