import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import {
  allowing,
  bash,
  CLAUDE,
  claudeEnvironment,
  mockClaude,
  skipOnboarding,
  subagent,
} from "../clients/claude.ts";
import { call } from "../clients/mock_model.ts";
import { bead, useBeads } from "../support/fake_bd.ts";
import { withBacklog } from "../support/real_bd.ts";
import { findTool, test } from "../support/sandbox.ts";

const TMUX = findTool("tmux");

/** Runs a lead and its teammates until the lead has been sent the last word. */
async function teamSession(box, script) {
  skipOnboarding(box);
  box.hardwon("install");
  await using model = mockClaude(script);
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
  return model;
}

const BLOCK = "hook feedback:\nYou could still";

test(
  "Claude Code: a teammate claims a bead, waits, closes it, and is sent to the next",
  async (box) => {
    const titles = { "shop-7": "Drop the tables", "shop-e.1": "Cart", "shop-e.2": "Tax" };
    withBacklog(box, titles, ([other, first, second]) => {
      const as = (bead, status) => ({ ...bead, status });
      return {
        "update-shop-e.1": { ready: [other, second], list: [as(first, "in_progress")] },
        "close-shop-e.1": { list: [as(first, "closed")] },
        "update-shop-e.2": {
          ready: [other],
          list: [as(first, "closed"), as(second, "in_progress")],
        },
      };
    });
    const model = await teamSession(box, {
      LEAD: [
        subagent("WORKER: do the cart", { name: "worker" }),
        "Started.",
        call("SendMessage", { to: "worker", summary: "go on", message: "Yes, round up." }),
      ],
      WORKER: [
        bash("bd update shop-e.1 --claim"),
        "May I round up?",
        bash("bd close shop-e.1"),
        "Closed.",
        bash("bd update shop-e.2 --claim"),
        "My last word.",
      ],
    });
    assert.deepEqual(model.counts("WORKER", BLOCK), [0, 0, 0, 0, 1, 1]);
    assert.match(model.sent("WORKER")[4], /- shop-e.2: Tax\n- shop-7/);
    assert.deepEqual(box.logged("fault"), []);
  },
  { skip: !TMUX },
);

test("Claude Code: an idle teammate is sent to ready work twice, then let go", async (box) => {
  useBeads(box, { ready: [bead("shop-9k2", "Add the refund form")] });
  const model = await teamSession(box, {
    LEAD: [subagent("WORKER\nBEAD_ID: shop-1", { name: "worker" })],
    // A tool call in each turn would keep Claude Code's own cap from ever ending the loop.
    WORKER: ["One.", bash("true"), "Two.", bash("true"), "My last word."],
  });
  assert.deepEqual(model.counts("WORKER", BLOCK), [0, 1, 1, 2, 2]);
  assert.match(model.sent("WORKER")[1], /shop-9k2: Add the refund form/);
  assert.doesNotMatch(model.sent("WORKER").at(-1), /Before you finish/);
  assert.deepEqual(box.logged("fault"), []);
}, { skip: !TMUX });
