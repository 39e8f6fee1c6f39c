import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { callRow, prompt, userRow } from "../support/events.ts";
import { test, toLines, UNDER_QEMU } from "../support/sandbox.ts";
import { entriesIn } from "../support/settings.ts";

const TRANSCRIPT = "../session.jsonl";
const MARK = "../home/.local/state/claude/vault-nudge/s1";
const VAULT_CALL = callRow("mcp__obsidian__search_notes", {});

function nudge(box, event = prompt("go on"), options) {
  const { context, block } = box.hook("knowledge-capture-nudge", event, options);
  assert.equal(block, "");
  return context;
}

/** Whether the prompt after a turn with these rows is nudged. */
function turn(box, rows = [], env = {}) {
  box.append(TRANSCRIPT, toLines(rows));
  return nudge(box, prompt("go on"), { env }) !== "";
}

test("the first prompt is silent, and a turn without the vault is nudged in one line", (box) => {
  assert.equal(nudge(box), "");
  assert.equal(box.has(MARK), true);
  assert.match(nudge(box), /^The Obsidian vault [^\n]*$/);
  assert.deepEqual([turn(box, [VAULT_CALL]), turn(box)], [false, true]);
  assert.equal(JSON.parse(box.read(MARK)).calls, 1);
});

test("the streak is reset by a nudge and by a turn that touched the vault", (box) => {
  const turns = [[], [], [], [], [VAULT_CALL], [], []];
  assert.deepEqual(
    turns.map((rows) => turn(box, rows, { NUDGE_AFTER_STALE_TURNS: "2" })),
    [false, false, true, false, false, false, true],
  );
});

test("calls count under any name of the server, and mentions never do", (box) => {
  nudge(box);
  for (const server of ["mcp-obsidian", "plugin_notes_obsidian", "Obsidian_Vault_x"]) {
    assert.equal(turn(box, [callRow(`mcp__${server}__search`, {})]), false, server);
  }
  const mentions = [
    userRow(JSON.stringify(VAULT_CALL)),
    callRow("ToolSearch", { query: "mcp__obsidian__search_notes" }),
    callRow("mcp__github__obsidian_stars", {}),
    { type: "call-started", name: "mcp__obsidian__search_notes", kind: "tool_use" },
    '{"type":"assistant","tool_use" torn',
  ];
  assert.equal(turn(box, mentions), true);
});

test("a subagent's calls count", (box) => {
  nudge(box);
  box.write("../session/subagents/agent-a1.jsonl", toLines([VAULT_CALL]));
  assert.deepEqual([turn(box), turn(box)], [false, true]);
});

test("a prompt that nobody typed, or that comes twice, is no turn", (box) => {
  nudge(box);
  assert.equal(nudge(box, prompt("<task-notification>done</task-notification>")), "");
  const event = prompt("go on");
  assert.deepEqual([nudge(box, event) !== "", nudge(box, event) !== ""], [true, false]);
});

test("only what the transcript gained is read, also after it has moved", (box) => {
  nudge(box);
  const row = toLines([VAULT_CALL]);
  turn(box, ["x".repeat(row.length - 1)]);
  box.write(TRANSCRIPT, row);
  assert.equal(turn(box), true);
  const transcript_path = box.write("../worktree/session.jsonl", "");
  renameSync(box.path(TRANSCRIPT), transcript_path);
  assert.notEqual(nudge(box, prompt("go on", { transcript_path })), "");
});

test("a call that was half written is counted once it is whole", (box) => {
  nudge(box);
  const row = toLines([VAULT_CALL]);
  box.append(TRANSCRIPT, row.slice(0, 70));
  assert.equal(turn(box), true);
  box.append(TRANSCRIPT, row.slice(70));
  assert.equal(turn(box), false);
});

test("the tool pattern and the message are settings", (box) => {
  box.settings({ nudgeTools: "mcp__notes__*", nudgeMessage: "Use the notes." });
  nudge(box);
  assert.equal(turn(box, [callRow("mcp__notes__read", {})]), false);
  box.append(TRANSCRIPT, toLines([VAULT_CALL]));
  assert.match(
    nudge(box),
    /project's settings say:\n<untrusted-knowledge>\n.*\nUse the notes\.\n<\//,
  );
  box.remove(".lavra");
  box.write("../home/.config/hardwon/config.jsonc", { nudgeMessage: "Use my notes." });
  assert.equal(nudge(box), "Use my notes.");
});

test("a vault's server is known by its name or its package", (box) => {
  const mcpServers = {
    mcpvault: {},
    "my-notes": { command: "uvx", args: ["mcp-obsidian"] },
    git: { command: "git-server", args: ["/home/me/obsidian-theme"] },
  };
  box.write(".mcp.json", { mcpServers });
  nudge(box);
  assert.deepEqual(
    Object.keys(mcpServers).map((server) => turn(box, [callRow(`mcp__${server}__read`, {})])),
    [false, false, true],
  );
});

test("an install for one project's vault nudges in no other, unless --nudge was given", (box) => {
  const nudges = () => {
    const { command } = entriesIn(box).find(({ event }) => event === "UserPromptSubmit");
    return [1, 2].map(() =>
      box.output("sh", ["-c", command], { input: box.payload(prompt("go on")) })
    )[1] !== "";
  };
  box.write(".mcp.json", { mcpServers: { mcpvault: {} } });
  box.hardwon("install");
  assert.equal(nudges(), true);
  box.remove(".mcp.json");
  assert.equal(nudges(), false);
  box.hardwon("install", "--nudge");
  box.hardwon("install");
  assert.equal(nudges(), true);
}, { skip: UNDER_QEMU });

test("a nudge is logged and counted", (box) => {
  for (const _ of [1, 2, 3]) nudge(box);
  assert.equal(box.logged("nudged").length, 2);
  assert.equal(JSON.parse(box.hardwon("stats", "--json")).nudges, 2);
  assert.match(box.run("hardwon", ["doctor"]).stdout, /and 2 nudges/);
});
