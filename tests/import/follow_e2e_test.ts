import assert from "node:assert/strict";
import { beforeCommand } from "../support/events.ts";
import { WIPES } from "../support/lessons.ts";
import { jsonLines, STORE, test } from "../support/sandbox.ts";

// One team, many repositories.

const SOURCE = "../company/.lavra/memory/knowledge.jsonl";
const there = (box, ...args) => box.output("hardwon", args, { cwd: "../company" });
const rulesHere = (box) =>
  jsonLines(box.hardwon("rules", "--json")).map(({ content, rules }) =>
    `${content}: ${rules.map(({ level }) => level)}`
  ).sort();

function importCompany(box) {
  box.git("init", "-q", "../company");
  const ids = Object.fromEntries(
    ["wrong", "gone", "lowered"].map((
      name,
    ) => [
      name,
      there(box, "add", `Rule ${name}`, "--on-command", `make ${name}`, "--level", "deny").match(
        /[\da-f]{12}/,
      )[0],
    ]),
  );
  assert.equal(
    box.hardwon("import", SOURCE, "--dry-run").match(/^New rule: --on-command/gm).length,
    3,
  );
  box.hardwon("import", SOURCE);
  return ids;
}

function changeCompany(box, { wrong, gone, lowered }) {
  there(box, "edit", wrong, "Rule corrected");
  there(box, "forget", gone);
  there(box, "rules", lowered, "--level", "remind");
}

test("importing a store again follows its corrections, and then changes nothing", (box) => {
  const ids = importCompany(box);
  changeCompany(box, ids);
  assert.match(
    box.hardwon("import", SOURCE, "--dry-run"),
    /Would retire[^]*Removed rule: .*gone[^]*Weaker rule: .*lowered/,
  );
  assert.equal(rulesHere(box).length, 3);
  box.hardwon("import", SOURCE);
  assert.deepEqual(rulesHere(box), ["Rule corrected: deny", "Rule lowered: remind"]);
  box.commit();
  box.hardwon("import", "../company");
  assert.equal(box.git("status", "--porcelain"), "");
  there(box, "restore", ids.gone);
  there(box, "rules", ids.lowered, "--level", "ask");
  box.hardwon("import", SOURCE);
  assert.deepEqual(rulesHere(box), [
    "Rule corrected: deny",
    "Rule gone: deny",
    "Rule lowered: ask",
  ]);
});

test("what was changed here too stays, and is named", (box) => {
  const ids = importCompany(box);
  box.hardwon("edit", ids.wrong, "Rule of our own");
  for (const id of [ids.gone, ids.lowered]) box.hardwon("rules", id, "--level", "ask");
  changeCompany(box, ids);
  assert.equal(box.hardwon("import", SOURCE).match(/stays as it was changed here/g).length, 2);
  assert.deepEqual(rulesHere(box), [
    "Rule gone: ask",
    "Rule lowered: ask",
    "Rule of our own: deny",
  ]);
});

test("a lesson of our own is not retired by a store that took it from us", (box) => {
  box.git("init", "-q", "../company");
  const [id] = box.hardwon("add", WIPES).match(/[\da-f]{12}/);
  there(box, "import", box.path(STORE));
  there(box, "forget", id);
  box.hardwon("import", SOURCE);
  assert.deepEqual(box.recalled(), [WIPES]);
});

test("an agent's import of a firm rule is put to the person, and one that changes none is not", (box) => {
  const ids = importCompany(box);
  const asks = () =>
    Boolean(box.hook("auto-recall", beforeCommand(`hardwon import ${SOURCE}`)).ask);
  const unchanged = asks();
  changeCompany(box, ids);
  assert.deepEqual({ unchanged, changed: asks() }, { unchanged: false, changed: true });
});
