import { resolve } from "node:path";
import { DEFAULT_AGENT } from "../lib/agents/agents.ts";
import type { HookName } from "../lib/project/catalogue.ts";
import { runSample, SAMPLE_LESSON, withSampleProject } from "../lib/setup/doctor/samples.ts";
import { asObject, asString } from "../lib/support/json.ts";

const SCENES: [HookName, string][] = [
  ["memory-capture", `An agent runs: bd comments add shop-a1b "LEARNED: ${SAMPLE_LESSON}"`],
  ["auto-recall", "Later, a teammate asks their agent for a postgres migration for refunds."],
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
  for (const [hook, scene] of SCENES) {
    const { answer, isRight } = await runSample(
      DEFAULT_AGENT,
      hook,
      resolve("dist", hook),
      project,
    );
    if (!isRight) throw new Error(`${hook} gave an unexpected answer: ${answer}`);
    console.log(`\n${scene}\n${hook}:\n\n${readable(answer).replace(/^(?=.)/gm, "    ")}`);
  }
});
