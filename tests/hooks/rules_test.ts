import assert from "node:assert/strict";
import { globSync } from "node:fs";
import {
  beforeCommand,
  beforeEdit,
  fileUse,
  sessionStart,
  subagentStart,
} from "../support/events.ts";
import { POSTGRES, ruled, shownIn, STRIPE, WIPES } from "../support/lessons.ts";
import { lesson, SILENT, STORE, test, toLines } from "../support/sandbox.ts";

const DOWN = "docker compose down -v";
const GENERATED = "Generated from the schema; edit schema.graphql";
const send = (box, event) => box.hook("auto-recall", event);
const stops = (box, command, more) => send(box, beforeCommand(command, more)).block !== "";

test("a ruled command is refused with its lesson until it is repeated", (box) => {
  box.seed(ruled(WIPES, "command", DOWN));
  send(box, sessionStart());
  const first = beforeCommand(DOWN);
  const { block, notice } = send(box, first);
  assert.match(block, /repeat the same call[^]*<untrusted-knowledge>[^]*make reset/);
  assert.match(notice, /^hardwon stopped a call: It wipes/);
  // A second delivery is no repeat, and nor is a call that runs beside it.
  assert.equal(send(box, first).block, block);
  assert.deepEqual([`sudo ${DOWN}`, DOWN, `${DOWN} db`].map((line) => stops(box, line)), [
    true,
    false,
    false,
  ]);
  assert.equal(box.logged("blocked").length, 2);
});

test("a rule rests for one context, until compaction", (box) => {
  box.seed(ruled(WIPES, "command", DOWN));
  assert.deepEqual([stops(box, DOWN), stops(box, DOWN), stops(box, DOWN, { agent_id: "a1" })], [
    true,
    false,
    true,
  ]);
  send(box, sessionStart("compact"));
  assert.equal(stops(box, DOWN), true);
});

test("one refusal carries every rule, masked, and within the context's limit", (box) => {
  box.seed(
    ruled("Log in with password=Zq7fake9Lm", "command", "docker"),
    ruled(WIPES, "command", DOWN),
  );
  assert.deepEqual(shownIn(send(box, beforeCommand(DOWN)).block), [
    "Log in with password=[REDACTED]",
    WIPES,
  ]);
  box.seed(
    ...Array.from({ length: 300 }, (_, at) => ruled(`${at} ${"x ".repeat(900)}`, "command", "rm")),
  );
  const { block } = send(box, beforeCommand("rm x"));
  assert.ok(block.length < 10_000 && /\d+ more did not fit/.test(block));
});

test("ten calls are refused in a context, and the user hears of the cap once", (box) => {
  box.seed(ruled(WIPES, "command", "rm"));
  const replies = Array.from({ length: 12 }, (_, at) => send(box, beforeCommand(`rm ${at}`)));
  assert.equal(replies.findIndex(({ block }) => !block), 10);
  assert.match(replies[10].notice, /10 calls .* the limit/);
  assert.deepEqual(replies[11], SILENT);
});

test("a file's rule refuses one edit, unless a read has shown the lesson", (box) => {
  box.seed(ruled(GENERATED, "file", "src/gen/**"));
  const path = box.write("src/gen/deep/types.ts", "");
  const edit = (more) => shownIn(send(box, beforeEdit(path, more)).block);
  assert.deepEqual([edit(), edit()], [[GENERATED], []]);
  const other = { session_id: "s2" };
  assert.deepEqual(shownIn(send(box, fileUse(path, "Read", other)).context), [GENERATED]);
  assert.deepEqual(edit(other), []);
  assert.deepEqual(send(box, beforeEdit(box.path("src/cart.ts"), { session_id: "s3" })), SILENT);
});

test("an always lesson opens each session, subagent and compacted context", (box) => {
  box.seed(ruled(STRIPE, "always"), POSTGRES);
  box.settings({ disabledMoments: ["session", "subagent"] });
  for (const event of [sessionStart(), subagentStart(), sessionStart("compact")]) {
    assert.deepEqual(shownIn(send(box, event).context), [STRIPE]);
  }
});

test("a project cannot turn on the refusals that a user turned off", (box) => {
  box.seed(ruled(WIPES, "command", DOWN));
  box.write("../home/.config/hardwon/config.jsonc", { refuseCalls: false });
  box.settings({ refuseCalls: true });
  assert.equal(stops(box, DOWN), false);
});

test("a call goes ahead where its refusal could not be remembered", (box) => {
  box.seed(ruled(WIPES, "command", DOWN));
  const env = { XDG_STATE_HOME: box.write("../not-a-folder", "") };
  assert.equal(box.hook("auto-recall", beforeCommand(DOWN), { env }).block, "");
});

test("a rule that a pull brings works at once, and wording alone makes none", (box) => {
  box.seed({ type: "must-check", content: `Never run ${DOWN}` });
  assert.equal(stops(box, DOWN), false);
  box.append(STORE, toLines([lesson(ruled(WIPES, "command", DOWN))]));
  assert.equal(stops(box, DOWN), true);
  assert.deepEqual(globSync(`${box.home}/.cache/hardwon/*.sqlite`), []);
});
