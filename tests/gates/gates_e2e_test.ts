import assert from "node:assert/strict";
import { bashRows, callRow, userRow } from "../support/events.ts";
import { bdComment, bead, useBeads } from "../support/fake_bd.ts";
import { SILENT, test, toLines } from "../support/sandbox.ts";

const TASK = userRow("Fix the cart.\nBEAD_ID: shop-a1b");
const ADD = "bd comments add shop-a1b";
const ADDED = "Comment added to shop-a1b";

function stop(box, rows, more = {}) {
  return box.hook("subagent-wrapup", {
    hook_event_name: "SubagentStop",
    agent_id: "a1",
    agent_type: "general-purpose",
    agent_transcript_path: box.write("../agent-a1.jsonl", toLines(rows)),
    ...more,
  }).block;
}

test("a subagent that logged nothing is blocked twice at most", (box) => {
  useBeads(box);
  const reason = stop(box, [TASK]);
  for (const prefix of "LEARNED DECISION FACT PATTERN INVESTIGATION DEVIATION SKIP".split(" ")) {
    assert.ok(reason.includes(`${ADD} "${prefix}: `), prefix);
  }
  assert.match(reason, /full report again/);
  assert.equal(stop(box, [TASK, userRow(reason, { isMeta: true })]), reason);
  assert.equal(stop(box, [TASK]), "");
  assert.equal(stop(box, [TASK], { agent_id: "a2" }), reason);
  assert.equal(box.logged("blocked").length, 3);
});

test("a subagent that has handed back its one report is not asked for another", (box) => {
  const reason = stop(box, [TASK, callRow("SubagentHandback", { message: "Fixed the cart." })]);
  assert.match(reason, /log what shop-a1b taught you[^]*already has your report/);
  assert.doesNotMatch(reason, /report again/);
  const mention = bashRows("grep SubagentHandback notes.md", "SubagentHandback");
  assert.match(stop(box, [TASK, ...mention], { agent_id: "a2" }), /full report again/);
});

test("without bd, the prompt names hardwon add", (box) => {
  assert.match(stop(box, [TASK]), /^hardwon add "LEARNED: .*" --bead shop-a1b$/m);
});

const LOGGING = [
  ["a comment", true, bashRows(`${ADD} "LEARNED: x"`, ADDED)],
  ["a SKIP", true, bashRows(`${ADD} "SKIP: nothing new"`, ADDED)],
  ["hardwon add", true, bashRows('/opt/bin/hardwon add "FACT: x"', "Stored 0123456789ab (fact).")],
  ["a comment from a variable", true, bashRows(`${ADD} "$NOTE"`, ADDED)],
  ["a comment before a failure", true, bashRows(`${ADD} "FACT: x" && false`, ADDED, true)],
  ["a comment with no prefix", false, bashRows(`${ADD} "done"`, ADDED)],
  ["a refused comment", false, bashRows(`${ADD} "FACT: x"`, "Error: no issue found", true)],
  ["a refusal behind a pipe", false, bashRows(`${ADD} "FACT: x" | cat`, "Error: no issue")],
  ["a refused hardwon add", false, bashRows('hardwon add "x"', "hardwon: a lesson is", true)],
  ["an echo", false, bashRows(`echo '${ADD} "FACT: x"'`, `${ADD} "FACT: x"`)],
  ["a call with no result", false, [callRow("Bash", { command: `${ADD} "FACT: x"` })]],
  ["prose", false, [{ type: "assistant", message: { content: `${ADD} "LEARNED: x"` } }]],
];

for (const [what, counts, rows] of LOGGING) {
  test(`${what} ${counts ? "counts" : "does not count"} as logging`, (box) => {
    useBeads(box, { "comments-shop-a1b": [bdComment("FACT: from the variable")] });
    assert.equal(stop(box, [TASK, ...rows]) === "", counts);
  });
}

test("teammates, compaction and tasks without a bead are left alone", (box) => {
  useBeads(box);
  assert.equal(stop(box, [userRow("Fix the cart."), TASK]), "");
  assert.equal(stop(box, [TASK], { agent_type: "" }), "");
  assert.equal(stop(box, [userRow("<teammate-message>BEAD_ID: shop-a1b</teammate-message>")]), "");
  box.write("../agent-a1.meta.json", { teamName: "team" });
  assert.equal(stop(box, [TASK]), "");
  assert.deepEqual(box.logged("fault"), []);
});

const idle = (box, teammate_name = "worker") =>
  box.hook("teammate-idle-check", { hook_event_name: "TeammateIdle", teammate_name });
const blocks = (box, times) => Array.from({ length: times }, () => Boolean(idle(box).block));
const READY = [1, 2, 3].map((number) => bead(`shop-${number}`, `Task ${number}`));

test("a teammate is shown the ready beads that it could take", (box) => {
  useBeads(box, {
    ready: [
      bead("shop-epic", "Checkout", { issue_type: "epic" }),
      bead("shop-other", "Tax", { assignee: "reviewer" }),
      bead("shop-own", "Refunds", { assignee: "worker" }),
      bead("shop-free", "Receipts"),
    ],
  });
  const { block } = idle(box);
  assert.deepEqual(block.match(/^- .*/gm), ["- shop-own: Refunds", "- shop-free: Receipts"]);
  assert.match(block, /are waiting for your lead, say so and stop/);
});

test("a teammate is told to take a bead in a way that lets it close the bead", (box) => {
  const commands = (name) => idle(box, name).block.match(/(?<=`)bd [^`]*/g);
  useBeads(box, { ready: [...READY, bead("shop-own", "Refunds", { assignee: "the worker" })] });
  assert.deepEqual(commands("tester"), ["bd update <bead-id> --claim"]);
  assert.deepEqual(commands("the worker"), [
    "bd update <bead-id> --claim",
    "bd update <bead-id> --status in_progress",
    "bd close <bead-id> --actor 'the worker'",
  ]);
});

test("a teammate may stop with nothing to take, without bd, and when bd fails", (box) => {
  assert.deepEqual(idle(box), SILENT);
  useBeads(box, { ready: [bead("shop-epic", "Checkout", { issue_type: "epic" })] });
  assert.deepEqual(idle(box), SILENT);
  assert.deepEqual(box.logged("fault"), []);
  box.write("../bd/ready", "not json");
  assert.deepEqual(idle(box), SILENT);
  assert.deepEqual(box.logged("fault"), ["bd ready printed no JSON"]);
});

test("a teammate is let go after two blocks, whatever the others took", (box) => {
  useBeads(box, { ready: READY });
  assert.deepEqual(blocks(box, 2), [true, true]);
  const taken = { ...READY[0], status: "in_progress", assignee: "reviewer" };
  useBeads(box, { ready: READY.slice(1), list: [taken] });
  assert.deepEqual(blocks(box, 2), [false, false]);
  assert.notEqual(idle(box, "tester").block, "");
});

test("taking a bead, by name or with --claim, starts the count again", (box) => {
  useBeads(box, { ready: READY });
  assert.deepEqual(blocks(box, 2), [true, true]);
  useBeads(box, {
    ready: READY.slice(1),
    list: [{ ...READY[0], status: "closed", assignee: "worker" }],
  });
  assert.deepEqual(blocks(box, 3), [true, true, false]);
  box.write("../session.jsonl", toLines(bashRows("bd update shop-2 --claim", "Updated")));
  useBeads(box, { ready: READY.slice(2) });
  assert.deepEqual(blocks(box, 3), [true, true, false]);
});

for (const [written, id] of [["café-a1b.", "café-a1b"], ["商店-a1b.2请修复", "商店-a1b.2"]]) {
  test(`the gate reads ${written} as ${id}`, (box) => {
    assert.ok(stop(box, [userRow(`BEAD_ID: ${written}`)]).includes(`what ${id} taught`));
  });
}

test("a prefixed line in a subagent's report counts, and is stored", (box) => {
  useBeads(box);
  assert.notEqual(
    stop(box, [TASK], { last_assistant_message: "No new FACT: entries were needed" }),
    "",
  );
  const last_assistant_message =
    "Done.\n\n- **LEARNED:** Totals are cached\n  per session\n- Changed cart.ts";
  assert.equal(stop(box, [TASK], { last_assistant_message }), "");
  assert.equal(stop(box, [TASK], { agent_id: "a2", last_assistant_message: "SKIP: nothing" }), "");
  assert.deepEqual(box.stored().map(({ content, bead }) => [content, bead]), [[
    "Totals are cached\n  per session",
    "shop-a1b",
  ]]);
});

test("a teammate may wait with its bead, and is sent on once that is closed", (box) => {
  const own = bead("shop-e.1", "Cart", { status: "in_progress", assignee: "the git user" });
  const ready = [
    bead("shop-d", "Choose a queue", { issue_type: "decision" }),
    bead("shop-x", "Someday: drop the tables", { priority: 4 }),
    bead("shop-e.2", "Tax"),
  ];
  box.write("../session.jsonl", toLines(bashRows("bd update shop-e.1 --claim", "Updated")));
  useBeads(box, { ready, list: [own] });
  assert.deepEqual(blocks(box, 2), [false, false]);
  assert.notEqual(
    box.hook("teammate-idle-check", {
      hook_event_name: "TeammateIdle",
      teammate_name: "other",
      agent_id: "a2",
    }).block,
    "",
  );
  useBeads(box, { ready, list: [{ ...own, status: "closed" }] });
  const { block } = idle(box);
  assert.deepEqual(block.match(/^- \S+/gm), ["- shop-e.2:", "- shop-x:"]);
  assert.match(block, /may decline/);
});
