import assert from "node:assert/strict";
import { filesBelow } from "../../lib/support/files.ts";
import { beforeCommand, passed, prompt, sessionStart, userRow } from "../support/events.ts";
import { jsonLines, SILENT, test, toLines } from "../support/sandbox.ts";

const DRAFT = "open the zanzibar PR as a draft";
const say = (box, session_id, text = DRAFT, options = {}) =>
  box.hook("auto-recall", prompt(text, { session_id }), options).context;
const countsAsked = (box, sessions) =>
  sessions.map((session) => Number(/in (\d+) earlier session/.exec(say(box, session))?.[1] ?? 0));

test("a remark brings a request in its second session, and then when the count has doubled", (box) => {
  box.seed();
  assert.deepEqual(countsAsked(box, ["a", "a", "b", "b", "c", "d", "e", "f"]), [
    0,
    0,
    1,
    0,
    2,
    0,
    4,
    0,
  ]);
  assert.doesNotMatch(box.hardwon("log"), /zanzibar/);
});

test("a long lesson that merely has the remark's words does not cover it", (box) => {
  box.seed(
    "A draft of the zanzibar PR broke the nightly importer, because its parser kept stale locks on " +
      "every shard, leaked file handles under load, retried without backoff, skipped checksum " +
      "validation, ignored proxy settings, and overwrote yesterday's backup during rollover.",
  );
  box.settings({ disabledMoments: ["prompt"] });
  assert.deepEqual(countsAsked(box, ["a", "b"]), [0, 1]);
});

test("a session gets one request", (box) => {
  box.seed();
  const remarks = [DRAFT, "add a changeset for the glyphs"];
  for (const text of remarks) say(box, "a", text);
  assert.deepEqual(remarks.map((text) => say(box, "b", text) !== ""), [true, false]);
});

test("a lesson that covers the remark comes in the request's place, and stats counts both", (box) => {
  box.seed();
  for (const session of ["a", "b"]) say(box, session);
  const command = 'hardwon add "Open a zanzibar PR as a draft, so that CI runs first"';
  const { notice } = box.hook(
    "memory-capture",
    passed(command, box.sh(command), { session_id: "b" }),
  );
  assert.match(notice, /^hardwon recorded a lesson: Open a zanzibar PR.* hardwon forget \w+$/);
  const context = say(box, "c");
  assert.deepEqual({
    isShown: context.includes("CI runs first"),
    asks: context.includes("earlier session"),
  }, { isShown: true, asks: false });
  assert.deepEqual(JSON.parse(box.hardwon("stats", "--json")).said_again, {
    with_lesson: 1,
    without_lesson: 1,
  });
});

test("the switch turns it off, and a project without a store is left alone", (box) => {
  assert.deepEqual(countsAsked(box, ["a", "b"]), [0, 0]);
  box.seed();
  box.settings({ noticeRepeats: false });
  assert.deepEqual(countsAsked(box, ["a", "b"]), [0, 0]);
  assert.equal(box.has("../home/.local/state/claude/hardwon/remarks"), false);
});

function pastSession(box, name, ...rows) {
  const place = { sessionId: name, cwd: box.project, timestamp: new Date().toISOString() };
  box.write(
    `../transcripts/${name}.jsonl`,
    toLines(rows.map((row) => ({ ...row, ...place, uuid: crypto.randomUUID() }))),
  );
}

const refusal = (text) =>
  userRow([{
    type: "tool_result",
    is_error: true,
    content:
      `The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n${text}`,
  }]);

test("scan lists what the user keeps saying, fills the history, and can dismiss it", (box) => {
  box.seed();
  pastSession(
    box,
    "a",
    userRow(`${DRAFT}, password=Zq7fake9Lm`),
    userRow("add a changeset for the glyphs", { isMeta: true }),
  );
  pastSession(
    box,
    "b",
    refusal("make the zanzibar PR a draft"),
    userRow("add a changeset for the glyphs", { isMeta: true }),
  );
  const scan = (...args) => box.hardwon("scan", "../transcripts", ...args);
  const [{ id, sessions, wordings }, ...others] = jsonLines(scan("--said", "--json"));
  assert.deepEqual({ sessions, wordings: wordings.sort(), others, errors: scan("--json") }, {
    sessions: 2,
    wordings: ["make the zanzibar PR a draft", `${DRAFT}, password=[REDACTED]`],
    others: [],
    errors: "",
  });
  assert.match(scan(), /instruction files[^]*own words[^]*Never record leave[^]*zanzibar/);
  assert.doesNotMatch(scan("--said"), /hardwon add|error/);
  assert.deepEqual(countsAsked(box, ["c"]), [2]);
  scan("--dismiss", id);
  assert.deepEqual({ listed: scan("--said", "--json"), asked: countsAsked(box, ["d", "e", "f"]) }, {
    listed: "",
    asked: [0, 0, 0],
  });
});

test("no word of a prompt is anywhere in our folders", (box) => {
  box.seed("Stripe webhooks arrive twice");
  pastSession(box, "a", userRow(DRAFT));
  box.hardwon("scan", "../transcripts");
  for (const session of ["b", "c"]) {
    for (const text of [DRAFT, "mend the quokka in the Stripe webhooks"]) {
      say(box, session, text);
    }
  }
  assert.equal(box.logged("asked").length, 2);
  const files = [box.home, box.project].flatMap(filesBelow);
  assert.deepEqual(
    files.filter((path) => /zanzibar|quokka|open.{0,9}draft/i.test(path + box.read(path))),
    [],
  );
  assert.deepEqual(box.filesWith("webhook", box.path("../home/.local")), []);
});

test("a lesson with --on-prompt comes with its request, whatever the ranking says, and stops nothing", (box) => {
  box.hardwon("add", "Update both READMEs", "--on-prompt", "release");
  box.hook("auto-recall", sessionStart("startup", { session_id: "a" }));
  const comes = (text) => say(box, "a", text).includes("both READMEs");
  assert.deepEqual(["tidy the cart", "we are releasing 2.0 today"].map(comes), [false, true]);
  assert.deepEqual(box.hook("auto-recall", beforeCommand("make release")), SILENT);
  assert.match(
    box.refusal(["add", "x", "--on-prompt", "release", "--level", "deny"]),
    /stops a call/,
  );
  assert.match(box.refusal(["add", "x", "--on-prompt", "the"]), /nearly every request/);
});

test("what a script or a timer sends is no remark, in a session or in a scan", (box) => {
  box.seed();
  const headless = { env: { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" } };
  const woken = (source) =>
    box.hook("auto-recall", prompt(DRAFT, { session_id: source, source })).context;
  const said = [
    say(box, "a", DRAFT, headless),
    say(box, "b", DRAFT, headless),
    ...["loop_wakeup", "schedule_wakeup", "system"].map(woken),
    say(box, "c"),
  ];
  assert.deepEqual(said, ["", "", "", "", "", ""]);
  pastSession(box, "d", userRow(DRAFT, { entrypoint: "sdk-cli" }));
  pastSession(box, "e", userRow(DRAFT, { promptSource: "system" }));
  pastSession(box, "f", userRow(DRAFT, { entrypoint: "cli" }));
  assert.equal(box.hardwon("scan", "../transcripts", "--said", "--json"), "");
});

test("scan's list of remarks is short, and says what each group has in common", (box) => {
  const habits = Array.from({ length: 20 }, (_, at) => `polish ${"glyph".padEnd(6 + at, "z")}`);
  for (const name of ["a", "b", "c"]) {
    pastSession(
      box,
      name,
      ...habits.map((text) => userRow(text)),
    );
  }
  const groups = jsonLines(box.hardwon("scan", "../transcripts", "--said", "--json"));
  assert.deepEqual(groups.map(({ shared }) => habits.includes(shared)), Array(15).fill(true));
  assert.match(
    box.hardwon("scan", "../transcripts", "--said"),
    /still had to be repeated.*needs a trigger[^]*each has the words "polish glyph/,
  );
});
