import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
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

const HOMES = ["HOME", "CLAUDE_PROJECT_DIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"];

/** Keeps the files that are there, so that one sample can build on what another left. */
function addFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (!existsSync(path)) writeFileSync(path, text, { mode: 0o700 });
  }
}

/** Gives `use` a temporary folder that is both project and home, with a stand-in for bd. */
export async function withSampleProject<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "hardwon-sample-"));
  try {
    addFiles(folder, { "bin/bd": STAND_IN_BD, ".beads/config.yaml": "" });
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs a hook's binary on its sample, in a sample project. */
export async function runSample(
  hook: HookName,
  binary: string,
  cwd: string,
): Promise<SampleResult> {
  const { files = {}, events, expected } = SAMPLES[hook];
  addFiles(cwd, files);
  const env = {
    ...Object.fromEntries(HOMES.map((name) => [name, cwd])),
    PATH: `${join(cwd, "bin")}:${dirname(binary)}:/usr/bin:/bin`,
    NUDGE_AFTER_STALE_TURNS: "1",
  };
  let reply = "";
  for (const event of events) {
    const input = JSON.stringify({ session_id: "sample", cwd, ...event });
    const deadline = Date.now() + 5000;
    const { ok, stdout } = await runProgram(binary, [], { cwd, env, input, deadline });
    if (!ok) return { answer: stdout, isRight: false };
    reply = stdout;
  }
  const answer = reply || (readText(join(cwd, STORE)) ?? "");
  return { answer, isRight: answer.includes(expected) };
}
