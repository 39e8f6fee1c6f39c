import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { HookName } from "../hook_names.ts";
import { readText } from "../support/files.ts";
import type { JsonObject } from "../support/json.ts";
import { runProgram } from "../support/run_program.ts";

export const SAMPLE_LESSON = "The postgres migration needs lock_timeout, or it blocks checkout";

interface Sample {
  files?: Record<string, string>;
  /** The events to send in turn, less the fields that all have. */
  events: JsonObject[];
  /** What the last reply, or else the store, must then hold. */
  expected: string;
}

const STORE = ".lavra/memory/knowledge.jsonl";
const PROMPT = { hook_event_name: "UserPromptSubmit", prompt: "Carry on" };
const READY = JSON.stringify([{ id: "shop-9k2", title: "Add the refund form", status: "open" }]);
const STAND_IN_BD = `#!/bin/sh\n[ "$1" = ready ] && echo '${READY}' || echo '[]'\n`;

/** For each hook, events that it must act on. */
const SAMPLES: Record<HookName, Sample> = {
  "memory-capture": {
    events: [{
      hook_event_name: "PostToolUse",
      tool_name: "Bash",
      tool_input: { command: `bd comments add shop-a1b "LEARNED: ${SAMPLE_LESSON}"` },
      tool_response: { stdout: "Comment added to shop-a1b" },
    }],
    expected: SAMPLE_LESSON,
  },
  "auto-recall": {
    files: { [STORE]: `${JSON.stringify({ type: "learned", content: SAMPLE_LESSON })}\n` },
    events: [{
      hook_event_name: "UserPromptSubmit",
      prompt: "Write a postgres migration for refunds",
    }],
    expected: "additionalContext",
  },
  "subagent-wrapup": {
    files: { "agent.jsonl": '{"type":"user","message":{"content":"BEAD_ID: shop-a1b"}}\n' },
    events: [{
      hook_event_name: "SubagentStop",
      agent_id: "a1",
      agent_transcript_path: "agent.jsonl",
    }],
    expected: '"block"',
  },
  "teammate-idle-check": {
    events: [{ hook_event_name: "TeammateIdle", teammate_name: "worker" }],
    expected: '"block"',
  },
  "knowledge-capture-nudge": { events: [PROMPT, PROMPT], expected: "additionalContext" },
};

export interface SampleResult {
  /** The hook's last reply, or the store's text where it gave none. */
  answer: string;
  isRight: boolean;
}

/** Runs a hook's binary on its sample, in a temporary project and home with a stand-in for bd. */
export async function runSample(hook: HookName, binary: string): Promise<SampleResult> {
  const folder = mkdtempSync(join(tmpdir(), "hardwon-sample-")),
    { files, events, expected } = SAMPLES[hook];
  try {
    for (
      const [name, text] of Object.entries({
        "bin/bd": STAND_IN_BD,
        ".beads/config.yaml": "",
        ...files,
      })
    ) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text, { mode: 0o700 });
    }
    const homes = [
      "HOME",
      "CLAUDE_PROJECT_DIR",
      "XDG_CONFIG_HOME",
      "XDG_STATE_HOME",
      "XDG_CACHE_HOME",
    ];
    const env = {
      ...Object.fromEntries(homes.map((name) => [name, folder])),
      PATH: `${join(folder, "bin")}:${dirname(binary)}:/usr/bin:/bin`,
      NUDGE_AFTER_STALE_TURNS: "1",
    };
    let reply = "";
    for (const event of events) {
      const input = JSON.stringify({ session_id: "sample", cwd: folder, ...event });
      const { ok, stdout } = await runProgram(binary, [], {
        cwd: folder,
        env,
        input,
        deadline: Date.now() + 5000,
      });
      if (!ok) return { answer: stdout, isRight: false };
      reply = stdout;
    }
    const answer = reply || (readText(join(folder, STORE)) ?? "");
    return { answer, isRight: answer.includes(expected) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
