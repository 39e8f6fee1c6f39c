/** Shows each hook at work, in a temporary folder that is both project and home. */
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { HookName } from "../lib/project/catalogue.ts";
import { asObject, asString, type JsonObject, parseJson } from "../lib/support/json.ts";
import { shippedFolder } from "./binaries.ts";
import { writeSessions } from "./demo_sessions.ts";

const LESSON = "The postgres migration needs lock_timeout, or it blocks checkout";
const WIPE = "docker compose down -v";
const READY = JSON.stringify([{ id: "shop-9k2", title: "Add the refund form", status: "open" }]);
const HARDWON = resolve(shippedFolder(), "hardwon");
const project = mkdtempSync(join(tmpdir(), "hardwon-demo-"));

function write(name: string, text: string): string {
  const path = join(project, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: 0o700 });
  return path;
}

function hardwon(args: string[], input = ""): string {
  const environment = [`HOME=${project}`, `PATH=${project}/bin:${dirname(HARDWON)}:/usr/bin:/bin`];
  const options = { cwd: project, input, encoding: "utf8" } as const;
  return spawnSync("/usr/bin/env", ["-i", ...environment, HARDWON, ...args], options).stdout;
}

/** What the model gets from a hook. */
function send(hook: HookName, event: JsonObject): string {
  const reply = hardwon(
    ["hook", hook],
    JSON.stringify({ session_id: "demo", cwd: project, ...event }),
  );
  const { reason, hookSpecificOutput } = asObject(parseJson(reply));
  return asString(reason ?? asObject(hookSpecificOutput).additionalContext);
}

function show(scene: string, speaker: string, answer: string): void {
  if (!answer) throw new Error(`${speaker} gave no answer to: ${scene}`);
  console.log(`\n${scene}\n${speaker}:\n\n${answer.trimEnd().replace(/^(?=.)/gm, "    ")}`);
}

function play(scene: string, hook: HookName, event: JsonObject): void {
  show(scene, hook, send(hook, event));
}

try {
  writeSessions(project, project);
  show("An agent is asked to look through the past sessions.", "hardwon scan", hardwon(["scan"]));
  write("bin/bd", `#!/bin/sh\n[ "$1" = ready ] && echo '${READY}' || echo '[]'\n`);
  write(".beads/metadata.json", "{}");
  const command = `bd comments add shop-a1b "LEARNED: ${LESSON}"`;
  send("memory-capture", {
    hook_event_name: "PostToolUse",
    tool_name: "Bash",
    tool_input: { command },
    tool_response: { stdout: "Comment added to shop-a1b" },
  });
  show(
    `An agent runs: ${command}`,
    "memory-capture",
    readFileSync(join(project, ".lavra/memory/knowledge.jsonl"), "utf8"),
  );
  play("Later, a teammate asks their agent for a postgres migration for refunds.", "auto-recall", {
    hook_event_name: "UserPromptSubmit",
    prompt: "Write a postgres migration for refunds",
  });
  hardwon([
    "add",
    "MUST-CHECK: It wipes the shared fixtures; use make reset",
    "--on-command",
    WIPE,
  ]);
  play(`The agent is about to run ${WIPE}, which a lesson has a rule on.`, "auto-recall", {
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command: WIPE },
  });
  play("A subagent with BEAD_ID: shop-a1b stops, having logged nothing.", "subagent-wrapup", {
    hook_event_name: "SubagentStop",
    agent_id: "a1",
    agent_transcript_path: write(
      "agent.jsonl",
      JSON.stringify({ type: "user", message: { content: "BEAD_ID: shop-a1b" } }),
    ),
  });
  play("A teammate goes idle while a bead is ready.", "teammate-idle-check", {
    hook_event_name: "TeammateIdle",
    teammate_name: "worker",
  });
  const turn = { hook_event_name: "UserPromptSubmit", prompt: "Carry on" };
  send("knowledge-capture-nudge", turn);
  play("A turn goes by without the Obsidian vault.", "knowledge-capture-nudge", turn);
} finally {
  rmSync(project, { recursive: true });
}
