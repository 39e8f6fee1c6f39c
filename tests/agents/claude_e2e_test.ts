import assert from "node:assert/strict";
import { dirname } from "node:path";
import { bash, claude, subagent } from "../clients/claude.ts";
import { call } from "../clients/mock_model.ts";
import { bead, useBeads } from "../support/fake_bd.ts";
import { IMAGES, POSTGRES, ruled, SHOP, STRIPE, WIPES } from "../support/lessons.ts";
import { test } from "../support/sandbox.ts";

const BLOCK = "hook feedback:\nBefore you finish, log";
const FOREGROUND = { run_in_background: false };

function claudeTest(name, body) {
  test(`Claude Code: ${name}`, async (box) => {
    box.hardwon("install");
    await body(box);
    assert.deepEqual(box.logged("fault"), []);
  });
}

claudeTest("a comment in one session reaches the model in the next", async (box) => {
  useBeads(box, { list: [bead("shop-2", "Retry Stripe webhooks")] });
  await claude(box, { FIRST: [bash(`bd comments add shop-1 "LEARNED: ${STRIPE}" && false`)] });
  assert.deepEqual((await claude(box, { SECOND: [] })).counts("SECOND", STRIPE), [1]);
});

claudeTest("without bd or PATH, the suggested command records a lesson", async (box) => {
  box.hardwon("init");
  box.remove("../bin/hardwon");
  const [opening] = (await claude(box, { FIRST: [] })).sent("FIRST");
  const record = /Record what you learn with `(.*?)`/.exec(opening)[1].replace("<text>", STRIPE);
  await claude(box, { SECOND: [bash(record)] });
  assert.deepEqual((await claude(box, { THIRD: [] })).counts("THIRD", STRIPE), [1]);
});

claudeTest("a prompt, a file and a subagent's task each bring their lesson", async (box) => {
  const named = "cart.ts caches its totals";
  box.seed(...SHOP, named);
  box.settings({ disabledMoments: ["session"] });
  const model = await claude(box, {
    MAIN: [
      call("Read", { file_path: box.write("src/cart.ts", "x") }),
      subagent("HELPER: resize the product thumbnails", FOREGROUND),
    ],
    HELPER: [],
  }, { prompts: ["MAIN: why do Stripe webhooks arrive twice?"] });
  assert.deepEqual(model.counts("MAIN", STRIPE), [1, 1, 1]);
  assert.deepEqual(model.counts("MAIN", named), [0, 1, 1]);
  assert.deepEqual([IMAGES, STRIPE].map((text) => model.counts("HELPER", text)), [[1], [0]]);
});

claudeTest(
  "an error is asked about, and its lesson meets it in the next session",
  async (box) => {
    box.hardwon("init");
    box.hardwon("install", "--allow");
    box.settings({ disabledMoments: ["session"] });
    box.write("error.txt", "Error: can't bind `$(touch ran)`: EADDRINUSE\n");
    box.write("check", '#!/bin/sh\ntest "$2" || { cat error.txt; exit 1; }');
    const failing = bash("./check all 2>&1 | tail");
    const first = await claude(box, {
      FIRST: [failing],
    });
    const [suggested] = /^hardwon add <<[^]*?\nLESSON$/m.exec(first.sent("FIRST")[1]);
    const answer = bash(suggested.replace("<cause and fix>", "pass --any-port"));
    // Only the rules of --allow let this run.
    await claude(box, { ANSWER: [answer] }, { tools: "Read" });
    const second = await claude(box, { SECOND: [failing] });
    assert.deepEqual([second.counts("SECOND", "pass --any-port"), box.has("ran")], [[0, 1], false]);
  },
);

claudeTest("after /compact, the checkpoint and the lessons come back", async (box) => {
  box.seed(POSTGRES);
  const script = { MAIN: [bash("hardwon checkpoint 'Refunds are next'"), "Saved.", "Summary."] };
  const model = await claude(box, { ...script, Summary: [] }, {
    prompts: ["MAIN", "/compact", "go on"],
  });
  assert.match(model.sent("Summary").at(-1), /Checkpoint of [^]*Refunds are next[^]*lock_timeout/);
});

claudeTest("a subagent is blocked, logs, and is let go with its report", async (box) => {
  useBeads(box);
  const model = await claude(box, {
    MAIN: [subagent("HELPER\nBEAD_ID: shop-1", FOREGROUND)],
    HELPER: ["First report.", bash(`bd comments add shop-1 "FACT: ${STRIPE}"`), "Second report."],
  });
  assert.deepEqual(model.counts("HELPER", "before your final report"), [1, 1, 1]);
  assert.deepEqual(model.counts("HELPER", BLOCK), [0, 1, 1]);
  assert.deepEqual(model.counts("MAIN", "Second report."), [0, 1]);
  assert.deepEqual(box.contents(), [STRIPE]);
});

claudeTest("a subagent that never logs is let go after two blocks", async (box) => {
  useBeads(box);
  const model = await claude(box, {
    MAIN: [subagent("HELPER\nBEAD_ID: shop-1", FOREGROUND)],
    HELPER: [],
  });
  assert.deepEqual(model.counts("HELPER", BLOCK), [0, 1, 2]);
});

claudeTest("a lesson from a subagent's temporary worktree outlives it", async (box) => {
  box.hardwon("init");
  box.commit();
  const model = await claude(box, {
    MAIN: [subagent("HELPER", { ...FOREGROUND, isolation: "worktree" })],
    HELPER: [bash(`pwd; hardwon add "FACT: ${STRIPE}"`)],
  });
  assert.match(model.sent("HELPER")[1], /\.claude\/worktrees\/.*\nStored/);
  assert.deepEqual(box.contents(), [STRIPE]);
});

claudeTest("the nudge follows the turns that did not use the vault", async (box) => {
  const obsidian = { command: `${import.meta.dirname}/../clients/mock_vault.sh` };
  box.write("../home/.claude/.claude.json", { mcpServers: { obsidian } });
  // Registered twice, which must not double it.
  for (const scope of ["user", "local"]) box.hardwon("install", "--scope", scope);
  const model = await claude(box, {
    MAIN: ["I could use mcp__obsidian__search_notes.", call("mcp__obsidian__search_notes", {})],
  }, { prompts: ["MAIN", "second", "third", "fourth"] });
  assert.deepEqual(model.counts("MAIN", "No note matches."), [0, 0, 1, 1, 1]);
  assert.deepEqual(model.counts("MAIN", "vault has gone unused"), [0, 1, 1, 1, 2]);
});

claudeTest("started in a subfolder, it recalls and captures with the root's store", async (box) => {
  box.seed(STRIPE);
  useBeads(box);
  const cwd = dirname(box.write("packages/api/index.ts", ""));
  const model = await claude(box, { MAIN: [bash(`bd comments add shop-1 "FACT: ${IMAGES}"`)] }, {
    cwd,
  });
  assert.deepEqual(model.counts("MAIN", STRIPE), [1, 1]);
  assert.deepEqual(box.contents(), [STRIPE, IMAGES]);
});

claudeTest(
  "a ruled command does not run, the model gets the lesson, and its retry runs",
  async (box) => {
    box.seed(ruled(WIPES, "command", "wipe -v"));
    box.settings({ disabledMoments: ["session"] });
    box.write("../bin/wipe", "#!/bin/sh\necho wiped >> log; echo All gone");
    const model = await claude(box, { MAIN: [bash("wipe -v"), bash("wipe -v")] });
    assert.deepEqual([WIPES, "All gone"].map((text) => model.counts("MAIN", text)), [[0, 1, 1], [
      0,
      0,
      1,
    ]]);
    assert.equal(box.read("log"), "wiped\n");
  },
);

claudeTest(
  "calls that were sent together are each stopped, and a corrected one then runs",
  async (box) => {
    box.seed(ruled(WIPES, "command", "wipe"));
    box.write("../bin/wipe", '#!/bin/sh\necho "$1" >> log');
    await claude(box, { MAIN: [[bash("wipe one"), bash("wipe two")], bash("wipe corrected")] });
    assert.deepEqual([box.read("log"), box.logged("blocked").length], ["corrected\n", 2]);
  },
);
