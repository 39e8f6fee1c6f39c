import assert from "node:assert/strict";
import * as events from "../support/events.ts";
import { bead, useBeads } from "../support/fake_bd.ts";
import { IMAGES, POSTGRES, RESET, SHOP, shownIn, STRIPE } from "../support/lessons.ts";
import { test, toLines } from "../support/sandbox.ts";

const { callRow, failed, fileUse, passed, prompt, sessionStart, subagentStart } = events;
const shown = (box, event) => shownIn(box.hook("auto-recall", event).context);
const ABOUT_STRIPE = "Why do we handle Stripe webhooks more than once?";

test("a prompt brings its lesson once for each context", (box) => {
  box.seed(...SHOP);
  assert.deepEqual(shown(box, prompt(ABOUT_STRIPE)), [STRIPE]);
  assert.deepEqual(shown(box, prompt(ABOUT_STRIPE)), []);
  assert.deepEqual(shown(box, prompt(ABOUT_STRIPE, { session_id: "s2" })), [STRIPE]);
  box.settings({ disabledMoments: ["session"] });
  assert.deepEqual(shown(box, sessionStart("compact")), []);
  assert.deepEqual(shown(box, prompt(ABOUT_STRIPE)), [STRIPE]);
});

test("everyday prompts, query syntax and prompts that nobody typed bring nothing", (box) => {
  box.seed(...SHOP, "Run the tests again after each change, and commit the fix");
  const prompts = [
    "thanks, go on",
    "run the tests again and commit",
    "in that case, what does it mean?",
    "NEAR(a b) OR \"x* AND -y:' ; DROP TABLE docs",
    `<task-notification>${ABOUT_STRIPE}`,
    "",
  ];
  for (const text of prompts) assert.deepEqual(shown(box, prompt(text)), [], text);
  assert.deepEqual(box.logged("fault"), []);
});

test("two words that a long lesson has only in passing do not answer a prompt", (box) => {
  const ramble = `${SHOP.join(". ")}. The banner was left alone, and so was the old footer`;
  const request = prompt("Restyle the seasonal banner above our newsletter footer widget");
  box.seed(...SHOP, ramble);
  assert.deepEqual(shown(box, request), []);
  box.seed(...SHOP, ramble, "The banner and the footer share one stylesheet");
  assert.deepEqual(shown(box, request), ["The banner and the footer share one stylesheet"]);
});

test("a prompt gets three lessons at most: a MUST-CHECK first, near-duplicates as one", (box) => {
  const check = "Verify the signature of Stripe webhooks before parsing anything in their body";
  const others = [
    "Stripe webhooks time out after ten seconds, so queue slow work and answer at once",
    "Stripe webhooks skip staging, whose address the dashboard rejects as a private host name",
  ];
  box.seed(...SHOP, `${STRIPE} always`, ...others, { type: "must-check", content: check });
  const lessons = shown(box, prompt("Look at the Stripe webhooks"));
  assert.equal(lessons.length, 3);
  assert.equal(lessons[0], check);
  assert.equal(lessons.filter((text) => text.startsWith(STRIPE)).length, 1);
});

test("a hook that is registered twice answers a prompt once", (box) => {
  const topics = ["retries", "signatures", "ordering", "timeouts", "secrets", "versions"];
  box.seed(...SHOP, ...topics.map((topic) => `Mind Paddle payout ${topic}`));
  const event = prompt("Look into the Paddle payout");
  assert.deepEqual([shown(box, event).length, shown(box, event).length], [3, 0]);
});

test("a file brings the lessons that name it, by path or by a name that no other has", (box) => {
  for (const path of ["src/cart.ts", "src/index.ts", "api/index.ts"]) box.write(path, "");
  const lessons = ["cart.ts caches totals.", "index.ts is generated", "Keep `api/index.ts` small"];
  box.seed(...lessons, "minicart.ts is dead code", "See lib/cart.ts too");
  assert.deepEqual(shown(box, fileUse(box.path("src/cart.ts"), "Edit")), [lessons[0]]);
  assert.deepEqual(shown(box, fileUse(box.path("src/index.ts"))), []);
  assert.deepEqual(shown(box, fileUse(box.path("api/index.ts"), "Write")), [lessons[2]]);
  assert.deepEqual(shown(box, fileUse("/elsewhere/cart.ts", "Read", { session_id: "s2" })), []);
});

test("a failure brings its lesson on one rare error code, or on the error's words", (box) => {
  box.seed(...SHOP);
  assert.deepEqual(shown(box, failed("npm test", "Error: 2 tests failed")), []);
  assert.deepEqual(shown(box, passed("npm test", "read ECONNRESET")), []);
  assert.deepEqual(shown(box, failed("npm test", "Error: read ECONNRESET\n at TCP")), [RESET]);
  const output = "ERROR: canceling statement due to lock timeout in postgres migration 0042";
  assert.deepEqual(shown(box, failed("make migrate", output)), [POSTGRES]);
});

test("a subagent gets the lessons of its own task, and a context of its own", (box) => {
  box.seed(...SHOP);
  useBeads(box, { list: [bead("shop-1", "Resize thumbnails")] });
  shown(box, prompt(ABOUT_STRIPE));
  const task = { prompt: `BEAD_ID: shop-7\n${ABOUT_STRIPE}`, subagent_type: "general-purpose" };
  box.write("../session.jsonl", toLines([callRow("Agent", task)]));
  const { context } = box.hook("auto-recall", subagentStart());
  assert.deepEqual(shownIn(context), [STRIPE]);
  assert.match(context, /before your final report: `bd comments add shop-7 "LEARNED/);
});

test("subagents that start together each get their own lessons, at their first call", (box) => {
  box.seed(...SHOP);
  const tasks = { a1: ABOUT_STRIPE, a2: "Resize the product thumbnails" };
  const calls = Object.values(tasks).map((prompt) => callRow("Agent", { prompt }));
  box.write("../session.jsonl", toLines(calls));
  const found = Object.entries(tasks).map(([agent_id, task]) => {
    const atStart = shown(box, subagentStart(agent_id));
    box.write(`../session/subagents/agent-${agent_id}.jsonl`, toLines([events.userRow(task)]));
    const search = events.beforeEdit("", { tool_name: "Grep", agent_id });
    return [atStart, shown(box, search), shown(box, search)];
  });
  assert.deepEqual(found, [[[], [STRIPE], []], [[], [IMAGES], []]]);
});

test("a setting turns each moment off", (box) => {
  box.seed(...SHOP, "README.md is generated");
  const moments = {
    session: sessionStart(),
    prompt: prompt(ABOUT_STRIPE),
    file: fileUse(box.write("README.md", "")),
    failure: failed("npm test", "ECONNRESET"),
    subagent: subagentStart(),
  };
  for (const [moment, event] of Object.entries(moments)) {
    box.settings({ disabledMoments: [moment] });
    assert.deepEqual(shown(box, { ...event, session_id: moment }), [], moment);
    box.settings({});
    assert.notDeepEqual(shown(box, { ...event, session_id: moment }), [], moment);
  }
});

test("a lesson whose file was deleted is marked, and one that names Node.js is not", (box) => {
  box.seed("Stripe webhooks are routed in hooks/stripe.ts", "Stripe webhooks need Node.js");
  box.write("hooks/stripe.ts", "x");
  box.commit();
  box.remove("hooks");
  box.commit();
  const { context } = box.hook("auto-recall", prompt("Stripe webhooks"));
  assert.equal(shownIn(context).length, 2);
  assert.deepEqual(context.match(/possibly.*/g), [
    "possibly out of date: hooks/stripe.ts no longer exists)",
  ]);
});

test("the log names the moment and the lesson, but no word of the prompt", (box) => {
  box.seed(...SHOP);
  shown(box, prompt(`${ABOUT_STRIPE} Confidential aside`));
  const log = box.hardwon("log");
  assert.match(log, /recalled +auto-recall: prompt: [\da-f]{12}\n/);
  assert.doesNotMatch(log, /confidential/i);
});

test("a file that a command edited counts as edited", (box) => {
  box.seed("src/cart.ts caches totals");
  const tool_response = {
    stdout: "",
    bashEditDiff: { changedFiles: [box.write("src/cart.ts", "")] },
  };
  assert.deepEqual(shown(box, passed("./rewrite", "", { tool_response })), [
    "src/cart.ts caches totals",
  ]);
});

test("a tag or a file that is added to a stored line finds it", (box) => {
  box.seed(STRIPE);
  box.recall();
  box.seed({ content: STRIPE, tags: ["billing"], files: ["pay.ts"] });
  assert.deepEqual(box.recalled("billing"), [STRIPE]);
  assert.deepEqual(shown(box, fileUse(box.write("pay.ts", ""))), [STRIPE]);
});

test("a failure behind a pipe brings its lesson in full, although the start listed it", (box) => {
  const long = `${RESET}. ${"Wait for the pool to drain. ".repeat(10)}Then retry`;
  box.seed(long);
  assert.deepEqual(shown(box, sessionStart()).map(({ length }) => length), [200]);
  const hidden = () => passed("npm test 2>&1 | tail", "Error: read ECONNRESET");
  assert.deepEqual([shown(box, hidden()), shown(box, hidden())], [[long], []]);
});

test("shell text that Lavra stored after a lesson is not shown", (box) => {
  box.seed(`${STRIPE}" 2>&1 | tail -1`);
  assert.deepEqual(shown(box, prompt(ABOUT_STRIPE)), [STRIPE]);
});

test("git's silence is not remembered as an empty repository", (box) => {
  box.seed("Stripe webhooks are routed in stripe.ts");
  box.write("hooks/stripe.ts", "x");
  box.commit();
  box.remove("hooks");
  const ask = (env) =>
    box.hook("auto-recall", prompt(ABOUT_STRIPE, { session_id: crypto.randomUUID() }), { env })
      .context;
  assert.doesNotMatch(ask({ PATH: box.home }), /out of date/);
  assert.match(ask({}), /out of date/);
});

test("a lesson with a trigger is not guessed at or listed as new, but its error and recall find it", (box) => {
  box.seed(...SHOP);
  box.hardwon("add", "Release with mise run release", "--on-prompt", "release");
  box.hardwon(
    "add",
    "error: the cli tarball is stale => run the cli tests before npm publish",
    "--on-command",
    "npm publish",
  );
  const about = (event) => shown(box, event).filter((text) => /mise|tarball/.test(text)).length;
  const events = [
    prompt("fix mise run deploy:dev"),
    prompt("why is the cli tarball stale after the cli tests?"),
    sessionStart(),
    prompt("cut a release"),
    failed("make pack", "error: the cli tarball is stale"),
  ];
  assert.deepEqual(events.map(about), [0, 0, 0, 1, 1]);
  assert.equal(box.recalled("mise").length, 1);
});

const GIVEN_A_PATH = {
  "a document's paths": (box) => {
    box.write(
      ".claude/rules/api.md",
      '---\npaths:\n  - "src/api/**"\n---\n- Amounts are in cents here\n',
    );
    box.hardwon("import", ".claude/rules");
  },
  "--always --in": (box) =>
    box.hardwon("add", "Amounts are in cents here", "--always", "--in", "src/api/**"),
  "--on-file": (box) => box.hardwon("add", "Amounts are in cents here", "--on-file", "src/api/**"),
};

for (const [way, record] of Object.entries(GIVEN_A_PATH)) {
  test(`a lesson that has a path by ${way} comes once when the shell reads or changes its file`, (box) => {
    for (const file of ["src/api/pay.ts", "src/cart.ts"]) box.write(file, "");
    box.seed("src/api/pay.ts and src/cart.ts are old");
    record(box);
    const uses = [
      passed("cat src/api/pay.ts"),
      passed("git status && sed -n 1,40p src/api/pay.ts | head"),
      passed("head src/*/p*.ts"),
      passed("cd src/api && tail pay.ts", "", { cwd: box.path("src/api") }),
      passed("sed -i s/a/b/ src/api/pay.ts"),
      passed("Get-Content src\\api\\pay.ts", "", { tool_name: "PowerShell" }),
    ];
    assert.deepEqual(
      uses.map((event, at) => shown(box, { ...event, session_id: `s${at}` })),
      uses.map(() => ["Amounts are in cents here"]),
    );
    const others = [
      "cat src/api/pay.ts",
      "cat src/cart.ts",
      "ls src/api",
      "echo cat src/api/pay.ts",
    ];
    assert.deepEqual(
      others.flatMap((line, at) => shown(box, passed(line, "", { session_id: `s${at * 10}` }))),
      [],
    );
  });
}
