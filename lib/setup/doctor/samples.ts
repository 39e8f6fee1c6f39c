import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Agent, Samples } from "../../agents/agent.ts";
import type { HookName } from "../../project/catalogue.ts";
import { readText } from "../../support/files.ts";
import type { JsonObject } from "../../support/json.ts";
import { runProgram } from "../../support/run_program.ts";

export const SAMPLE_LESSON = "The postgres migration needs lock_timeout, or it blocks checkout";

export interface Sample {
  files?: Record<string, string>;
  /** The events to send in turn, less the fields that all have. */
  events: JsonObject[];
  /** What the last reply, or else the store, must then hold. */
  expected: string;
}

const STORE = ".lavra/memory/knowledge.jsonl";
const READY = JSON.stringify([{ id: "shop-9k2", title: "Add the refund form", status: "open" }]);
const STAND_IN_BD = `#!/bin/sh\n[ "$1" = ready ] && echo '${READY}' || echo '[]'\n`;

/** For each hook, events that it must act on. */
const SAMPLES: Record<HookName, (samples: Samples) => Sample> = {
  "memory-capture": ({ command }) => ({
    events: [
      command(`bd comments add shop-a1b "LEARNED: ${SAMPLE_LESSON}"`, "Comment added to shop-a1b"),
    ],
    expected: SAMPLE_LESSON,
  }),
  "auto-recall": ({ prompt }) => ({
    files: { [STORE]: `${JSON.stringify({ type: "learned", content: SAMPLE_LESSON })}\n` },
    events: [prompt("Write a postgres migration for refunds")],
    expected: "untrusted-knowledge",
  }),
  "subagent-wrapup": ({ subagentStop }) => {
    const { event = {}, row } = subagentStop?.("agent.jsonl", "BEAD_ID: shop-a1b") ?? {};
    return {
      files: { "agent.jsonl": `${JSON.stringify(row)}\n` },
      events: [event],
      expected: '"block"',
    };
  },
  "teammate-idle-check": ({ teammateIdle = {} }) => ({
    events: [teammateIdle],
    expected: '"block"',
  }),
  "knowledge-capture-nudge": ({ prompt }) => ({
    events: [prompt("Carry on"), prompt("Carry on")],
    expected: "vault",
  }),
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

export function sampleFor(agent: Agent, hook: HookName): Sample {
  return SAMPLES[hook](agent.samples);
}

/** Runs a hook's binary on a sample, in a sample project. */
export async function runSample(
  { files = {}, events, expected }: Sample,
  binary: string,
  cwd: string,
): Promise<SampleResult> {
  addFiles(cwd, files);
  const env = {
    ...Object.fromEntries(HOMES.map((name) => [name, cwd])),
    PATH: `${join(cwd, "bin")}:${dirname(binary)}:/usr/bin:/bin`,
    NUDGE_AFTER_STALE_TURNS: "1",
    HARDWON_DISABLE: "",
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
