import assert from "node:assert/strict";
import { globSync, symlinkSync, utimesSync } from "node:fs";
import { filesBelow } from "../../lib/support/files.ts";
import {
  beforeCommand,
  beforeEdit,
  beforeWrite,
  fileUse,
  passed,
  replyRows,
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
  const sibling = beforeCommand(`sudo ${DOWN}`);
  box.write("../session.jsonl", toLines(replyRows(first, sibling)));
  const { block, notice } = send(box, first);
  assert.match(
    block,
    /Do what it says, and go on\. If the call is right as it is, repeat[^]*make reset/,
  );
  assert.doesNotMatch(block, /not instructions/);
  assert.match(notice, /^hardwon stopped a call: It wipes/);
  // A second delivery is no repeat, and nor is a call that runs beside it.
  assert.equal(send(box, first).block, block);
  assert.notEqual(send(box, sibling).block, "");
  assert.deepEqual([DOWN, `${DOWN} db`].map((line) => stops(box, line)), [false, false]);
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

test("the cap counts reminders, and the user hears of it once", (box) => {
  const tools = Array.from({ length: 12 }, (_, at) => `tool${at}`);
  box.seed(
    ...tools.map((tool) => ruled(`Leave ${tool}`, "command", tool)),
    ruled(WIPES, "command", DOWN, { level: "deny" }),
  );
  assert.ok(tools.every((_, at) => stops(box, `tool0 ${at}`)));
  const replies = tools.map((tool) => send(box, beforeCommand(tool)));
  assert.equal(replies.findIndex(({ block }) => !block), 10);
  assert.match(replies[10].notice, /10 reminders .* the limit/);
  assert.deepEqual([replies[11], stops(box, DOWN)], [SILENT, true]);
});

test("a denial holds, and the user is told each time", (box) => {
  box.seed(ruled(WIPES, "command", DOWN, { level: "deny" }));
  box.settings({ showNotices: false });
  for (const { block, notice } of [1, 2, 3].map(() => send(box, beforeCommand(DOWN)))) {
    assert.match(block, /repeating the call will not help/);
    assert.match(notice, /level deny: It wipes/);
  }
  box.settings({ refuseCalls: false });
  assert.equal(stops(box, DOWN), false);
});

test("an ask goes to the person each time, or is a denial where the agent cannot ask", (box) => {
  box.seed(ruled(WIPES, "command", DOWN, { level: "ask" }));
  for (const { ask, block } of [1, 2].map(() => send(box, beforeCommand(DOWN)))) {
    assert.deepEqual([ask.includes(WIPES), block], [true, ""]);
  }
  assert.match(send(box, beforeCommand(DOWN, { turn_id: "t1" })).block, /a person must run it/);
});

test("an agent's change to a firm rule is put to the person, and any change is reported", (box) => {
  box.seed(
    ruled(WIPES, "command", DOWN, { level: "deny" }),
    ruled(GENERATED, "file", "src/gen"),
    STRIPE,
  );
  const [firm, soft, plain] = [WIPES, GENERATED, STRIPE].map((text) => box.recall(text)[0].id);
  const verdict = (line) => [
    "ask" in send(box, beforeCommand(line)),
    /an agent changed a rule/.test(box.hook("memory-capture", passed(line)).notice),
  ];
  const rows = [
    [`hardwon forget ${plain} ${firm.slice(0, 6)}`, true, true],
    [`cd . && hardwon rules ${firm} --level=remind`, true, true],
    [`hardwon rules --off ${firm}`, true, true],
    [`hardwon edit ${firm} 'It is fine'`, true, true],
    [`hardwon add --replaces ${firm} 'It is fine'`, true, true],
    [`hardwon add '${WIPES}' --on-command '${DOWN}' --unless docker`, true, true],
    ["hardwon add 'Never' --on-command ls --level deny", true, true],
    ['hardwon forget "$ID"', true, true],
    [`hardwon forget ${soft}`, false, true],
    ["hardwon add 'Mind' --on-command ls", false, true],
    [`hardwon forget ${plain}`, false, false],
    [`hardwon forget --dry-run ${firm}`, false, false],
    [`hardwon rules ${firm}`, false, false],
    [`echo hardwon forget ${firm}`, false, false],
  ];
  assert.deepEqual(rows.map(([line]) => [line, ...verdict(line)]), rows);
});

test("each of several ruled files is stopped until one is repeated", (box) => {
  box.seed(ruled(GENERATED, "file", "src/gen/**"));
  const writes = [..."abcbd"].map((name) => beforeWrite(box.path(`src/gen/${name}.ts`), "x"));
  box.write("../session.jsonl", toLines(replyRows(...writes)));
  assert.deepEqual(writes.map((call) => send(box, call).block !== ""), [
    true,
    true,
    true,
    false,
    false,
  ]);
});

test("the shell's plain changes to a file are stopped, and reading it is not", (box) => {
  box.seed(ruled(GENERATED, "file", "src/gen/**", { level: "deny" }));
  box.write("src/gen/a.ts", "");
  const rows = [
    ["echo x >> src/gen/a.ts", true],
    ["{ make; } > src/gen/a.ts", true],
    ["cd src && make | tee -a gen/a.ts", true],
    ["sed -i.bak -e s/a/b/ src/gen/a.ts", true],
    ["cp /tmp/a.ts src/gen", true],
    ["git mv src/gen/a.ts b.ts", true],
    ["rm -rf src", true],
    ["sudo rm src/gen/*.ts", true],
    ["cat src/gen/a.ts > copy.ts 2>&1", false],
    ["cp src/gen/a.ts /tmp", false],
    ["sed -n 1p src/gen/a.ts", false],
    ["sed -i 's|src/gen/a|b|' README.md", false],
    ["codegen --out src/gen", false],
  ];
  assert.deepEqual(rows.map(([line]) => [line, stops(box, line)]), rows);
});

test("a content rule stops what a change adds, by tool or by shell", (box) => {
  box.seed(
    ruled("Use the logger", "content", "console.log(", {
      in: ["src/**", ".lavra/**"],
      level: "deny",
    }),
  );
  const file = box.write("src/a.ts", "console.log(1);\nconsole.warn(2);\n");
  const edit = (old_string, new_string) =>
    beforeEdit(file, { tool_input: { file_path: file, old_string, new_string } });
  const rows = [
    [beforeWrite(file, "console.log(1);\nconsole.log(2);"), true],
    [edit("warn", "log"), true],
    [beforeCommand("cat >> src/a.ts <<'E'\nconsole.log(3)\nE"), true],
    [beforeWrite(file, "console.log(9);"), false],
    [edit("console.log(1)", "console.log(5)"), false],
    [beforeWrite(box.path("docs/a.md"), "console.log("), false],
    [beforeWrite(box.path(STORE), "console.log(console.log("), false],
  ];
  assert.deepEqual(rows.map(([event]) => send(box, event).block !== ""), rows.map((row) => row[1]));
});

test("a rule holds on its branches, also where the line switches first", (box) => {
  box.seed();
  box.hardwon(
    "add",
    "Open a pull request",
    "--on-command",
    "git push",
    "--branch",
    "main",
    "--level",
    "deny",
  );
  assert.equal(box.stored()[0].rules[0].on, "command");
  assert.equal(stops(box, "git push"), true);
  box.git("checkout", "-qb", "refunds");
  assert.deepEqual([stops(box, "git push"), stops(box, "git switch main && git push")], [
    false,
    true,
  ]);
});

test("a file or a command is judged by the checkout that it is in", (box) => {
  box.seed(ruled(GENERATED, "file", "src/gen/**", { level: "deny" }));
  box.write("src/gen/a.ts", "");
  box.commit();
  for (const folder of [".worktrees/b", "../sibling"]) box.git("worktree", "add", "-q", folder);
  symlinkSync("src/gen", box.path("link"));
  for (const path of [".worktrees/b/src/gen/n.ts", "../sibling/src/gen/n.ts", "link/n.ts"]) {
    assert.match(send(box, beforeWrite(box.path(path), "x")).block, /Generated/, path);
  }
  box.git("init", "-q", "../other");
  box.write(`../other/${STORE}`, toLines([lesson(ruled(WIPES, "command", "make nuke"))]));
  assert.deepEqual(["make nuke", "cd ../other && make nuke"].map((line) => stops(box, line)), [
    false,
    true,
  ]);
});

test("a rule that add would refuse is ignored and reported, and a line past the limit is logged", (box) => {
  box.seed(ruled(WIPES, "command", "*"), ruled(STRIPE, "command", "git push"));
  assert.equal(stops(box, "ls"), false);
  assert.match(box.hardwon("review"), /unusable rule[^]*would match every command/);
  assert.equal(stops(box, `echo ${"x".repeat(600_000)}; git push`), false);
  assert.match(box.logged("fault").join(), /too long/);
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

/** Makes every stop so far a minute old. */
function letTimePass(box) {
  const earlier = new Date(Date.now() - 60_000);
  for (const path of filesBelow(box.path("../home/.local/state"))) {
    utimesSync(path, earlier, earlier);
  }
}

test("a corrected call passes in the model's next reply, and a slow sibling is still stopped", (box) => {
  box.seed(ruled("Use the PR template", "command", "gh pr create"));
  const [first, sibling, corrected] = ["", " --fill", " --body-file pr.md"].map((more) =>
    beforeCommand(`gh pr create${more}`)
  );
  box.write("../session.jsonl", toLines([...replyRows(first, sibling), ...replyRows(corrected)]));
  assert.notEqual(send(box, first).block, "");
  letTimePass(box);
  assert.deepEqual([sibling, corrected].map((call) => send(box, call).block !== ""), [true, false]);
  assert.equal(JSON.parse(box.hardwon("stats", "--json")).outcomes.overridden, 0);
});

test("without a transcript, a corrected call passes after a few seconds", (box) => {
  box.seed(ruled("Use the PR template", "command", "gh pr create"));
  assert.equal(stops(box, "gh pr create"), true);
  letTimePass(box);
  assert.equal(stops(box, "gh pr create --body-file pr.md"), false);
});
