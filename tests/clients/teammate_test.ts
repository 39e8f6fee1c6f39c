import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { bead, useBeads } from "../support/fake_bd.ts";
import { findTool, test } from "../support/sandbox.ts";
import {
  allowing,
  bash,
  CLAUDE,
  claudeEnvironment,
  mockClaude,
  skipOnboarding,
  subagent,
} from "./claude.ts";

const TMUX = findTool("tmux");

test("Claude Code: an idle teammate is sent to ready work twice, then let go", async (box) => {
  useBeads(box, { ready: [bead("shop-9k2", "Add the refund form")] });
  skipOnboarding(box);
  box.hardwon("install");
  await using model = mockClaude({
    LEAD: [subagent("WORKER\nBEAD_ID: shop-1", { name: "worker" })],
    // A tool call in each turn would keep Claude Code's own cap from ever ending the loop.
    WORKER: ["One.", bash("true"), "Two.", bash("true"), "My last word."],
  });
  const env = {
    ...claudeEnvironment(box, model),
    TERM: "xterm-256color",
    LANG: "C.UTF-8",
    CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: "1",
  };
  const tmux = (...args) => box.output(TMUX, ["-S", box.path("../tmux"), ...args], { env });
  const client = [CLAUDE, "LEAD", "--teammate-mode", "in-process", ...allowing()];
  tmux("new-session", "-d", "-x", "160", "-y", "100", "env", ...client);
  try {
    for (let waited = 0; !model.sent("LEAD").at(-1)?.includes("My last word."); waited += 200) {
      if (waited > 90_000) assert.fail(`the lead heard nothing:\n${tmux("capture-pane", "-p")}`);
      await sleep(200);
    }
  } finally {
    tmux("kill-server");
    await sleep(1000);
  }
  assert.deepEqual(model.counts("WORKER", "hook feedback:\nYou could still"), [0, 1, 1, 2, 2]);
  assert.match(model.sent("WORKER")[1], /shop-9k2: Add the refund form/);
  assert.doesNotMatch(model.sent("WORKER").at(-1), /Before you finish/);
  assert.deepEqual(box.logged("fault"), []);
}, { skip: !TMUX });
