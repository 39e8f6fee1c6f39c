import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { SKILL, SKILL_FILE } from "../../lib/setup/install/skill.ts";
import { test } from "../support/sandbox.ts";

test("install places one skill, which stays while an agent needs it, and its commands run as written", (box) => {
  const skills = () =>
    globSync(`.*/${SKILL_FILE}`, { cwd: box.home }).map((path) => path.split("/")[0]).sort();
  for (const agent of ["claude", "codex", "gemini"]) box.hardwon("install", "--agent", agent);
  assert.deepEqual(skills(), [".agents", ".claude"]);
  box.hardwon("uninstall", "--agent", "codex");
  assert.deepEqual(skills(), [".agents", ".claude"]);
  box.hardwon("uninstall", "--agent", "all");
  assert.deepEqual([skills(), box.has("../home/.agents")], [[], false]);
  box.hardwon("init");
  for (const [, commands] of SKILL.matchAll(/^```sh\n([^]*?)^```/gm)) box.sh(commands);
  assert.match(box.read("AGENTS.md"), /pip install/);
});
