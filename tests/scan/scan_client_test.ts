import assert from "node:assert/strict";
import { CLIENTS } from "../clients/agents.ts";
import { jsonLines, test } from "../support/sandbox.ts";

test("Claude Code: a forked session is the same conversation, for the hooks and for scan", async (box) => {
  const { setUp, session, run } = CLIENTS["Claude Code"];
  setUp(box);
  box.seed();
  box.write("check", '#!/bin/sh\necho "error: the sheet is not baked"; exit 3');
  await session(box, { FIRST: [run("./check")] });
  const fork = await session(box, { FIRST: [run("./check")] }, {
    args: ["--continue", "--fork-session"],
  });
  assert.deepEqual([fork.wasSent("an earlier session had it too"), box.hardwon("scan", "--json")], [
    false,
    "",
  ]);
  assert.ok(
    (await session(box, { OTHER: [run("./check")] })).wasSent("an earlier session had it too"),
  );
  const [{ sessions, failures }] = jsonLines(box.hardwon("scan", "--json"));
  assert.deepEqual([sessions, failures], [2, 3]);
});
