import assert from "node:assert/strict";
import { STRIPE } from "../support/lessons.ts";
import { test } from "../support/sandbox.ts";
import { programsIn, PROJECT_SETTINGS, settingsWith, USER_SETTINGS } from "../support/settings.ts";

const RECALL = ".lavra/memory/recall.sh";
const ORIGINAL = '#!/bin/bash\necho "original $1"\n';
const PLUGIN_HOOKS = "../home/.claude/plugins/cache/lavra/hooks/hooks.json";

function lavraProject(box) {
  box.seed(STRIPE);
  box.write(RECALL, ORIGINAL);
  box.write(USER_SETTINGS, settingsWith({ SessionStart: "bash ~/.claude/hooks/check-memory.sh" }));
  box.write(
    PROJECT_SETTINGS,
    settingsWith({
      SessionStart: ["bash .claude/hooks/auto-recall.sh", "./greet.sh"],
      PostToolUse: "bash .claude/hooks/memory-capture.sh",
    }),
  );
  box.commit();
}

test("install and doctor notice Lavra's hooks", (box) => {
  lavraProject(box);
  assert.match(box.hardwon("install"), /Lavra's hooks also run.*--replace-lavra/);
  assert.match(box.hardwon("doctor"), /Lavra's hooks run beside ours: auto-recall, memory-capture/);
});

test("--replace-lavra takes over, and uninstall puts everything back", (box) => {
  lavraProject(box);
  const user = box.read(USER_SETTINGS);
  assert.match(box.hardwon("install", "--replace-lavra"), /a teammate without hardwon/);
  assert.deepEqual(programsIn(box, PROJECT_SETTINGS), ["greet.sh"]);
  assert.doesNotMatch(box.read(USER_SETTINGS), /check-memory/);
  assert.deepEqual(JSON.parse(box.read(".lavra/config/hardwon.jsonc")), {
    rotateAbove: 5000,
    rotateOldest: 2500,
  });
  assert.doesNotMatch(box.hardwon("doctor"), /lavra:/);
  box.hardwon("uninstall");
  assert.equal(box.git("status", "--porcelain"), "");
  assert.equal(box.read(USER_SETTINGS), user);
});

test("recall.sh calls hardwon, or the original where hardwon is missing", (box) => {
  lavraProject(box);
  box.hardwon("install", "--replace-lavra");
  assert.match(box.output(box.path(RECALL), ["stripe", "--all"]), /^\[LEARNED\] Stripe/);
  box.remove("../bin/hardwon");
  assert.equal(box.output(box.path(RECALL), ["stripe"]), "original stripe\n");
});

test("doctor sees that Lavra has undone the replacement, and --fix redoes it", (box) => {
  lavraProject(box);
  box.hardwon("install", "--replace-lavra");
  box.write(RECALL, ORIGINAL);
  assert.match(box.hardwon("doctor"), /Lavra has undone the replacement/);
  box.hardwon("doctor", "--fix");
  assert.match(box.read(RECALL), /hardwon/);
});

test("Lavra's plugin is noticed and replaced too", (box) => {
  const hooks = settingsWith({ SessionStart: "${CLAUDE_PLUGIN_ROOT}/hooks/check-memory.sh" });
  const before = box.read(box.write(PLUGIN_HOOKS, hooks));
  box.write(USER_SETTINGS, { enabledPlugins: { "lavra@market": true } });
  box.write("../home/.claude/plugins/installed_plugins.json", {
    plugins: { "lavra@market": [{ installPath: box.path(`${PLUGIN_HOOKS}/../..`) }] },
  });
  box.hardwon("install");
  assert.match(box.hardwon("doctor"), /Lavra's plugin runs beside ours/);
  box.hardwon("install", "--replace-lavra");
  assert.deepEqual(programsIn(box, PLUGIN_HOOKS), []);
  box.hardwon("uninstall");
  assert.equal(box.read(PLUGIN_HOOKS), before);
});
