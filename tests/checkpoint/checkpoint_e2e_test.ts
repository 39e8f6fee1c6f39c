import assert from "node:assert/strict";
import { readFileSync, utimesSync } from "node:fs";
import { passed, sessionStart } from "../support/events.ts";
import { shownIn } from "../support/lessons.ts";
import { CHECKPOINT, test } from "../support/sandbox.ts";

const start = (box, ...event) => box.hook("auto-recall", sessionStart(...event)).context;

test("the checkpoint comes once, with its age, and not to a teammate", (box) => {
  box.hardwon("checkpoint", "Refunds are done");
  const twoHoursAgo = Date.now() / 1000 - 7300;
  utimesSync(box.path(CHECKPOINT), twoHoursAgo, twoHoursAgo);
  const env = { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: "1", CLAUDE_CODE_SESSION_ATTENDED: "0" };
  const teammate = box.hook("auto-recall", sessionStart("startup", { agent_type: "worker" }), {
    env,
  });
  assert.doesNotMatch(teammate.context, /Refunds/);
  assert.match(start(box), /written 2 hours ago:\n<untrusted-knowledge>\n.*\nRefunds are done\n/);
  assert.equal(box.has(CHECKPOINT), false);
  assert.doesNotMatch(start(box, "compact"), /Refunds/);
});

test("the output fits the cap, and names the file that holds the whole checkpoint", (box) => {
  box.seed(...Array.from({ length: 10 }, (_, at) => `${at} ${"😀 long ".repeat(1500)}`));
  const checkpoint = `${"😀 plan\n".repeat(5000)}The end\n`;
  box.write(CHECKPOINT, checkpoint);
  const context = start(box);
  assert.ok(context.length <= 10_000 && context.isWellFormed());
  assert.equal(shownIn(context).length, 10);
  assert.equal(readFileSync(/All of it is in (.*)/.exec(context)[1], "utf8"), checkpoint);
  const alone = start(box, "clear");
  assert.ok(alone.length <= 10_000);
  assert.match(alone, /hardwon show <id>/);
});

test("a headless job reads the checkpoint and leaves it, and a named agent takes it", (box) => {
  box.hardwon("checkpoint", "Refunds are done");
  const env = { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" };
  assert.match(box.hook("auto-recall", sessionStart(), { env }).context, /Refunds/);
  assert.match(start(box, "startup", { agent_type: "reviewer", session_id: "s2" }), /Refunds/);
  assert.equal(box.has(CHECKPOINT), false);
});

test("a second checkpoint says where the first is kept", (box) => {
  box.hardwon("checkpoint", "First");
  const [, kept] = /no session had read, which is kept in (.*)/.exec(
    box.hardwon("checkpoint", "Second"),
  );
  assert.equal(box.read(kept), "First\n");
});

test("a tracked checkpoint is never deleted, and is news only once it is changed", (box) => {
  box.seed();
  box.write(CHECKPOINT, "From last spring");
  box.commit();
  assert.doesNotMatch(start(box), /spring/);
  box.write(CHECKPOINT, "From today");
  assert.deepEqual([start(box), start(box)].map((text) => text.includes("today")), [true, false]);
  assert.equal(box.has(CHECKPOINT), true);
});

/** The checkpoint's text that a context is given. */
function given(box, source, session_id, more = {}) {
  const { context } = box.hook("auto-recall", sessionStart(source, { session_id, ...more }));
  return /^Checkpoint of .*\n.*\n.*\n([^]*?)\n<\/untrusted/.exec(context)?.[1];
}

const WRITERS = {
  "its shell's variable": (box, session, text) =>
    box.output("hardwon", ["checkpoint", text], { env: { CLAUDE_CODE_SESSION_ID: session } }),
  "the hook after it"(box, session_id, text) {
    box.hook(
      "memory-capture",
      passed(`hardwon checkpoint ${text}`, box.hardwon("checkpoint", text), { session_id }),
    );
  },
  "the hook after a sandbox"(box, session_id, text) {
    const env = { XDG_STATE_HOME: box.write("../closed", "") };
    const output = box.output("hardwon", ["checkpoint", text], { env });
    box.hook("memory-capture", passed(`hardwon checkpoint ${text}`, output, { session_id }));
  },
};

for (const [how, write] of Object.entries(WRITERS)) {
  test(`each session gets its own checkpoint, known by ${how}`, (box) => {
    write(box, "a", "First");
    write(box, "b", "Stale");
    write(box, "b", "Second");
    assert.deepEqual(
      ["c", "a", "b", "a", "b"].map((session) => given(box, "compact", session)),
      [undefined, "First", "Second", undefined, undefined],
    );
    assert.equal(given(box, "startup", "d"), undefined);
  });
}

test("a subagent that compacts leaves the lead's checkpoint", (box) => {
  box.seed();
  box.write(CHECKPOINT, "The plan");
  assert.equal(given(box, "compact", "s1", { agent_id: "a1" }), undefined);
  assert.equal(box.has(CHECKPOINT), true);
  assert.equal(given(box, "compact", "s1"), "The plan");
});

test("it is left for its own session, or a new one on its branch", (box) => {
  box.commit();
  WRITERS["its shell's variable"](box, "own", "The plan");
  assert.equal(given(box, "resume", "other"), undefined);
  box.git("checkout", "-qb", "elsewhere");
  assert.equal(given(box, "startup", "there"), undefined);
  box.git("checkout", "-q", "main");
  assert.deepEqual(
    [["startup", "next"], ["startup", "later"], ["compact", "own"]].map((start) =>
      given(box, ...start)
    ),
    ["The plan", undefined, "The plan"],
  );
});

test("it outlasts git clean, and the worktree that it was written in", (box) => {
  box.hardwon("checkpoint", "Cleaned");
  box.git("clean", "-fdxq");
  assert.equal(given(box, "startup", "a"), "Cleaned");
  box.hardwon("init");
  box.commit();
  box.git("worktree", "add", "-q", "../side");
  box.output("hardwon", ["checkpoint", "Removed"], { cwd: "../side" });
  assert.equal(given(box, "startup", "b"), undefined);
  box.git("worktree", "remove", "--force", "../side");
  assert.equal(given(box, "startup", "c"), "Removed");
});

test("one that is not UTF-8 stays, and the user is told; CR ends a line", (box) => {
  box.seed();
  for (const encoding of ["utf16le", "latin1"]) {
    box.write(CHECKPOINT, Buffer.from("Le café", encoding));
    const { context, notice } = box.hook("auto-recall", sessionStart());
    assert.match(notice, /left in place: .*session-state.md is not UTF-8/);
    assert.deepEqual([context.includes("Checkpoint"), box.has(CHECKPOINT)], [false, true]);
  }
  box.write(CHECKPOINT, "one\rtwo\r");
  assert.equal(given(box, "startup", "a"), "one\ntwo");
});
