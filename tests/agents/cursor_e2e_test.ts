/** Cursor's payloads in forms that its SDK does not send here. */
import assert from "node:assert/strict";
import { test } from "../support/sandbox.ts";

const WIPE = { hook_event_name: "preToolUse", tool_name: "Shell", tool_input: { command: "wipe" } };

function send(box, roots, event, before = "") {
  const payload = { conversation_id: "c", cursor_version: "3.0", workspace_roots: roots, ...event };
  return box.output(box.binary, ["hook", "auto-recall"], {
    input: before + JSON.stringify(payload),
    env: { CLAUDE_PROJECT_DIR: roots[0] },
  });
}

test("a payload behind byte order marks is read", (box) => {
  box.hardwon("add", "It wipes the fixtures", "--on-command", "wipe", "--level", "deny");
  for (const marks of ["", "\uFEFF", "\uFEFF\uFEFF"]) {
    assert.equal(JSON.parse(send(box, [box.project], WIPE, marks)).permission, "deny");
  }
  assert.deepEqual(box.logged("fault"), []);
});

test("a store in a workspace's second folder serves the session, and the calls in that folder", (box) => {
  box.hardwon("add", "We brew with kombucha", "--always");
  box.hardwon("add", "ECONNRESET from the tax service means its sandbox is asleep");
  box.hardwon("add", "It wipes the fixtures", "--on-command", "wipe", "--level", "deny");
  box.hardwon("add", "Edit the schema instead", "--on-file", "gen/**", "--level", "deny");
  box.write("../notes/README.md", "");
  const roots = [box.path("../notes"), box.project];
  const prompt = "why ECONNRESET from the tax service?";
  const write = (root) => ({
    hook_event_name: "preToolUse",
    tool_name: "Write",
    tool_input: { file_path: `${root}/gen/api.ts`, content: "x" },
  });
  assert.match(send(box, roots, { hook_event_name: "beforeSubmitPrompt", prompt }), /is asleep/);
  assert.match(send(box, roots, { hook_event_name: "sessionStart" }), /kombucha/);
  const isDenied = (event) => send(box, roots, event).includes('"deny"');
  assert.deepEqual(roots.map((cwd) => isDenied({ ...WIPE, cwd })), [false, true]);
  assert.deepEqual(roots.map((root) => isDenied(write(root))), [false, true]);
});
