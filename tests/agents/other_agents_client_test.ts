import assert from "node:assert/strict";
import { CLIENTS, VAULT } from "../clients/agents.ts";
import { bash, claude } from "../clients/claude.ts";
import { codex, exec } from "../clients/codex.ts";
import { copilot, copilotBash } from "../clients/copilot.ts";
import { call } from "../clients/mock_model.ts";
import { useBeads } from "../support/fake_bd.ts";
import { IMAGES, POSTGRES, RESET, ruled, SHOP, STRIPE, WIPES } from "../support/lessons.ts";
import { CHECKPOINT, test } from "../support/sandbox.ts";

const comment = (text) => `bd comments add shop-1 "LEARNED: ${text}"`;

function commitHooks(box) {
  box.hardwon("install", "--scope", "project", "--nudge");
}

const { "Claude Code": _, ...OTHERS } = CLIENTS;
const COPILOT = CLIENTS["Copilot CLI"];
const AGENTS = {
  ...OTHERS,
  "Copilot CLI with committed hooks": { ...COPILOT, setUp: commitHooks },
  "Copilot CLI with both": {
    ...COPILOT,
    setUp(box) {
      commitHooks(box);
      COPILOT.setUp(box);
    },
  },
};

for (const [title, agent] of Object.entries(AGENTS)) {
  const { setUp, session, run, touch, create, delegate, searchVault, skip } = agent;
  const agentTest = (name, body) =>
    test(`${title}: ${name}`, async (box) => {
      setUp(box);
      await body(box);
      assert.deepEqual(box.logged("fault"), []);
    }, { skip });

  agentTest("lessons pass to and from Claude Code", async (box) => {
    useBeads(box);
    box.hardwon("install");
    await claude(box, { FIRST: [bash(comment(STRIPE))] });
    box.hardwon("checkpoint", "Refunds are next");
    const model = await session(box, { SECOND: [run(comment(POSTGRES))] });
    assert.deepEqual([STRIPE, "Refunds are"].map((text) => model.counts("SECOND", text)[0]), [
      1,
      1,
    ]);
    assert.ok(box.has(CHECKPOINT), "a headless run leaves the checkpoint");
    assert.deepEqual((await claude(box, { THIRD: [] })).counts("THIRD", POSTGRES), [1]);
  });

  agentTest(
    "a prompt, a file and a failure bring lessons, and another failure the request",
    async (box) => {
      const named = "cart.ts caches its totals";
      box.seed(...SHOP, named);
      box.settings({ disabledMoments: ["session"] });
      box.write("cart.ts", "x\n");
      box.write("check", `#!/bin/sh\ntest "$1" = --fixed || { echo "error: $1"; exit 1; }`);
      const commands = ["./check ECONNRESET", "./check 'unknown flag --x'"].map(
        run,
      );
      const model = await session(box, { MAIN: [touch(box.path("cart.ts")), ...commands] }, {
        prompts: ["MAIN: why do Stripe webhooks arrive twice?"],
      });
      const firstSent = (text) => model.counts("MAIN", text).indexOf(1);
      assert.deepEqual([STRIPE, named, RESET, "cause and fix"].map(firstSent), [0, 1, 2, 3]);
    },
  );

  agentTest(
    "a ruled command or edit does not run, the model gets the lesson, and its retry runs",
    async (box) => {
      box.seed(ruled(WIPES, "command", "wipe -v"), ruled(IMAGES, "file", "*.png"));
      box.settings({ disabledMoments: ["session"] });
      box.write("../bin/wipe", "#!/bin/sh\necho wiped >> log");
      const model = await session(box, {
        MAIN: [run("wipe -v"), run("wipe -v"), create(box.path("a.png"))],
      });
      assert.deepEqual(
        [WIPES, IMAGES].map((text) => model.counts("MAIN", text).findIndex(Boolean)),
        [1, 3],
      );
      assert.deepEqual([box.read("log"), box.has("a.png")], ["wiped\n", false]);
    },
  );

  if (delegate) {
    agentTest(
      "a subagent gets its task's lessons, and a resumed session keeps the always lessons",
      async (box) => {
        box.seed(...SHOP, ruled(WIPES, "always"));
        box.settings({ disabledMoments: ["session"] });
        const model = await session(box, {
          MAIN: [delegate("HELPER: resize the product thumbnails")],
          HELPER: [],
        }, { prompts: ["MAIN", "again"] });
        assert.deepEqual([IMAGES, WIPES, STRIPE].map((text) => model.counts("HELPER", text)), [
          [1],
          [1],
          [0],
        ]);
        assert.deepEqual(model.counts("MAIN", WIPES), [1, 1, 1]);
      },
    );
  }

  if (searchVault) {
    agentTest("the nudge follows the turn that did not use the vault", async (box) => {
      const model = await session(box, { MAIN: [searchVault] }, {
        prompts: ["MAIN", "second", "third"],
        vault: VAULT,
      });
      assert.match(model.sent("MAIN")[1], /No note matches/);
      assert.deepEqual(model.counts("MAIN", "vault has gone unused"), [0, 0, 0, 1]);
    });
  }
}

for (const title of ["Copilot CLI", "Copilot CLI with committed hooks"]) {
  test(`${title}: a subagent is blocked until it logs`, async (box) => {
    useBeads(box);
    AGENTS[title].setUp(box);
    const model = await copilot(box, {
      MAIN: [COPILOT.delegate("HELPER\nBEAD_ID: shop-1")],
      HELPER: ["Report.", copilotBash(comment(IMAGES)), "Logged it."],
    });
    assert.deepEqual(model.counts("HELPER", "Before you finish, log"), [0, 1, 1]);
    assert.deepEqual(box.contents(), [IMAGES]);
  });
}

test("Copilot CLI: after /compact, a lesson comes again and the always lessons stay", async (box) => {
  box.seed(...SHOP, ruled(WIPES, "always"));
  box.settings({ disabledMoments: ["session"] });
  box.hardwon("install", "--agent", "copilot");
  const asking = "MAIN: why do Stripe webhooks arrive twice?";
  const model = await copilot(box, { MAIN: [] }, { prompts: [asking, "/compact", asking] });
  assert.deepEqual([STRIPE, WIPES].map((text) => model.counts("MAIN", text).at(-1)), [1, 1]);
});

test("Codex CLI: a subagent gets its task's lessons, and is blocked until it logs", async (box) => {
  box.seed(...SHOP);
  useBeads(box);
  box.hardwon("install", "--agent", "codex");
  const message = "HELPER: resize the product thumbnails\nBEAD_ID: shop-1";
  const waitForHelper =
    "until grep -qr 'Logge[d] it' ~/.codex/sessions; do sleep 0.1; done; sleep 1";
  const model = await codex(box, {
    MAIN: [
      call("spawn_agent", { message }, { namespace: "multi_agent_v1" }),
      exec(waitForHelper),
    ],
    HELPER: ["Report.", exec(comment("Thumbnails are square")), "Logged it."],
  });
  assert.deepEqual(model.counts("HELPER", IMAGES), [1, 1, 1]);
  assert.deepEqual(model.counts("HELPER", "Before you finish, log"), [0, 1, 1]);
  assert.equal(box.contents().at(-1), "Thumbnails are square");
});

test("Codex CLI: on its default model, a subagent gets the lessons of its task's name", async (box) => {
  box.seed(...SHOP);
  box.settings({ disabledMoments: ["session"] });
  box.hardwon("install", "--agent", "codex");
  box.hardwon("checkpoint", "Refunds are next");
  const task = { task_name: "resize_thumbnails", message: "Do it", fork_turns: "none" };
  const wait = "until grep -qr 'Don[e]\\.' ~/.codex/sessions; do sleep 0.1; done";
  const spawn = call("spawn_agent", task, { namespace: "collaboration" });
  const model = await codex(box, { MAIN: [spawn, exec(wait)] }, { usesDefaultModel: true });
  assert.deepEqual([IMAGES, STRIPE].map((text) => model.counts(undefined, text)), [[1], [0]]);
  assert.deepEqual([box.logged("fault"), box.has(CHECKPOINT)], [[], true]);
});
