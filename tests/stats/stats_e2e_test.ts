import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { beforeCommand, failed, passed, prompt, sessionStart } from "../support/events.ts";
import { IMAGES, ruled, STRIPE, WIPES } from "../support/lessons.ts";
import { findTool, test } from "../support/sandbox.ts";

test("stats counts what the hooks did", (box) => {
  box.seed(ruled(WIPES, "command", "rm"), STRIPE, IMAGES);
  const error = (session_id) =>
    failed("cargo build", "error: linker `cc` not found", { session_id });
  const sent = [
    box.hook("auto-recall", prompt("Stripe webhooks")).context,
    box.hook("auto-recall", beforeCommand("rm x")).block,
    ...[error("s1"), error("s2"), passed("CC=gcc cargo build", "", { session_id: "s2" })].map((
      event,
    ) => box.hook("memory-capture", event).context),
  ];
  box.hardwon("add", "LEARNED: linker `cc` not found: set CC");
  box.hook("memory-capture", error("s3"));
  const { recalled, most_recalled, never_recalled, outcomes, weeks, ...totals } = JSON.parse(
    box.hardwon("stats", "--json"),
  );
  assert.deepEqual(totals, {
    characters: sent.join("").length,
    said_again: { with_lesson: 0, without_lesson: 0 },
    stopped: 1,
    nudges: 0,
    asks: { asked: 2, answered: 1 },
    repeats: { with_lesson: 1, without_lesson: 1 },
    sessions: 3,
    least_helpful: [],
    without_lesson: [],
  });
  assert.deepEqual([outcomes.heeded, weeks.at(-1).repeats], [1, 2]);
  assert.deepEqual([recalled.prompt, most_recalled.length, never_recalled[0].text], [1, 2, IMAGES]);
});

test("a recall in mid-session shows the user one line, unless a setting turns that off", (box) => {
  box.seed(STRIPE);
  const notice = (session_id) =>
    box.hook("auto-recall", prompt("Stripe webhooks", { session_id })).notice;
  assert.match(notice("s1"), /^hardwon recalled: Stripe webhooks [^\n]*$/);
  box.settings({ showNotices: false });
  assert.equal(notice("s2"), "");
});

test("stats adds the counts that 0.2.0 kept, and says so where there is no history", (box) => {
  box.seed(STRIPE);
  assert.match(box.hardwon("stats"), /no history yet[^]*hardwon scan/);
  box.hook("auto-recall", prompt("Stripe webhooks"));
  const state = "../home/.local/state/claude/hardwon";
  const [name] = readdirSync(box.path(`${state}/history`));
  box.write(`${state}/counts/${name}`, '{"nudged":2,"recalled:prompt":3}\n{"nudged":1}\n');
  const counted = (...args) => {
    const { nudges, recalled } = JSON.parse(box.hardwon("stats", "--json", ...args));
    return [nudges, recalled.prompt];
  };
  assert.deepEqual([counted(), counted("--since", "7d"), counted("--since", "2999-01-01")], [
    [3, 4],
    [0, 1],
    [0, 0],
  ]);
});

test("on a terminal, log shows each lesson's start, and stats has bars", (box) => {
  box.seed(STRIPE);
  box.hook("auto-recall", sessionStart());
  for (const session_id of ["s1", "s2"]) {
    box.hook("auto-recall", failed("make", "error: no sheet", { session_id }));
  }
  const shown = box.output(
    findTool("script"),
    ["-qec", "hardwon log; hardwon stats", "/dev/null"],
    { env: { NO_COLOR: "1" } },
  );
  assert.match(shown, /\n +\w{12} Stripe webhooks arrive[^]*0\.50 in +2 █/);
  assert.doesNotMatch(box.hardwon("log"), /arrive/);
}, { skip: Deno.build.os !== "linux" || !findTool("script") });
